"""Forecasts of whole fights: who wins, and what it costs in armor."""
