"""How DY-73 plays each game, and what it says about it. It never uses a table's dice."""
