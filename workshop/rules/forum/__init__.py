"""The forum rules: Weapon Rating against Defense, and Resilience."""

from workshop.rules.api.rated import Plugin
from workshop.rules.forum.combat import ForumSuit

PLUGIN = Plugin(ForumSuit, goals="workshop.rules.forum.goals:ForumGoals")
