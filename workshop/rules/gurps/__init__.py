"""GURPS 3e construction: pieces built to the wearer from material, grade and DR."""

from workshop.rules.api.rated import Plugin
from workshop.rules.gurps.combat import GurpsSuit

PLUGIN = Plugin(GurpsSuit, goals="workshop.rules.gurps.goals:GurpsGoals")
