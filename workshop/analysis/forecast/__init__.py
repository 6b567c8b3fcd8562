"""How one wearer fares under a series of attacks."""
