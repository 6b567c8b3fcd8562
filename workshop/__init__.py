"""The rule core and the command line."""

__version__ = "3.0.1"
