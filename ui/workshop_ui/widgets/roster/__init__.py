"""The campaign's wearers by group, with their condition at a glance."""

from workshop_ui.widgets.roster.view import Roster

__all__ = ["Roster"]
