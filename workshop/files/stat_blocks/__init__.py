"""Palladium and GURPS stat blocks, as books and forums write them, read into wearers."""
