"""Campaign files and the catalog; tables in, sheets out."""
