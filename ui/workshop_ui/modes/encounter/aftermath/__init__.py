"""After the fight: loot, trade and the repair bill."""
