"""The armored figure: how it is drawn, and where its slots are."""
