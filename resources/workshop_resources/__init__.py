"""Data that ships with the program: the catalog, examples and icons."""

from pathlib import Path

ROOT = Path(__file__).parent
