"""Optimize mode: the best suit within caps."""
