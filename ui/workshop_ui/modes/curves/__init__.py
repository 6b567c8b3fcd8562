"""Compare mode: up to four suits side by side."""
