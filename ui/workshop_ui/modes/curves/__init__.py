"""Curves mode: how up to six suits wear out, at full size."""
