"""At the table: hits, their log, squads and repairs."""
