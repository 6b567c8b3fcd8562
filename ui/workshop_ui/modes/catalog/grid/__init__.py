"""A grid that is worked like a spreadsheet. The catalog, the body editor and the import previews use it."""
