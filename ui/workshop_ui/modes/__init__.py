"""The modes of the window. None imports another."""
