"""What the systems share whose armor wears through layers of SDC."""
