"""The campaign file, which the catalog shares its format with."""
