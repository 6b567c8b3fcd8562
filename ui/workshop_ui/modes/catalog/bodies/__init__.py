"""The gallery of bodies, and their editor."""
