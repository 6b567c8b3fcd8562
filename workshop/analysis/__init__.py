"""Curves, odds and the optimizer: questions about suits, written once for all systems."""
