"""The open file: saving it, guarding it and recovering it."""
