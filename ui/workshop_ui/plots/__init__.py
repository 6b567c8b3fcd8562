"""Draws the charts that `workshop.analysis.charts` describes. It loads pyqtgraph, which is slow to import."""
