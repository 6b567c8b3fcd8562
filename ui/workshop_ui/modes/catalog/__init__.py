"""Catalog mode and the import dialog."""
