"""The `armor` command."""
