"""Learning the games and the tables: help, tutorials, drills and printable kits."""
