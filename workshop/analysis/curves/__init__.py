"""How a suit's figures change with wear, with the strength of an attack and over a fight, as charts."""

from workshop.analysis.curves.curve import Curve
from workshop.analysis.curves.wear import wear_charts

__all__ = ["Curve", "wear_charts"]
