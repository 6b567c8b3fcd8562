"""Sheets and cards on paper. All lengths are in points, and no color comes from the theme."""
