"""How the computer judges a Clan Lines position. `rules.computer.clanlines` is the way in."""
