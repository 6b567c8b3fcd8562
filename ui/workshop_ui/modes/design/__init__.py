"""Design mode: dressing a suit and reading its figures."""
