"""Plots. Only `plot` loads pyqtgraph, which is slow to import."""
