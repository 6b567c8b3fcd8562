"""The Prepare step of Encounter mode: the two sides, and the forecast of their fight."""
