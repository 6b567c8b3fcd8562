"""The odds of a series of attacks, as Design and Compare mode show them."""
