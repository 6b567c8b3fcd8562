"""The rule core and the command line."""

__version__ = "2.0.0"
