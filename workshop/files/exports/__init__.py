"""A suit as a document. `sheet` says what is on it; each other module writes one format."""
