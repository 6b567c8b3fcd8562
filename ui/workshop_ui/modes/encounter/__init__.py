"""Encounter mode: preparing a fight, running it, and what comes after it."""
