"""Fading Suns: armor dice that wear by durability and tolerance."""

from workshop.rules.api.rated import Plugin
from workshop.rules.fading_suns.combat import FadingSunsSuit

PLUGIN = Plugin(FadingSunsSuit, goals="workshop.rules.fading_suns.goals:FadingSunsGoals")
