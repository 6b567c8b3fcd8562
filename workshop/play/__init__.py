"""What happens to wearers in play: hits and their log, turns, squads, loot, trade, repairs and crafting."""
