"""The odds of a series of attacks, as Design and Curves mode show them."""
