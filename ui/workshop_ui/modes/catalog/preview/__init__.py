"""The previews of an import, and the question about names that are taken."""
