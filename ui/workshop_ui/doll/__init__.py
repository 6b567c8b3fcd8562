"""The paper doll."""
