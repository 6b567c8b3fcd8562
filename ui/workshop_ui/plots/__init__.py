"""Draws the charts that `workshop.analysis.charts` describes."""
