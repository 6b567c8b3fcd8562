"""Wearers as documents. `sheet` says what is on one, and `formats` lists the formats that it is written in."""
