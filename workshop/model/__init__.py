"""The immutable values that a campaign is made of."""
