"""The Fight step: the combatants in turn order, the typed line, and the log."""
