"""How DY-73 plays each game. It never uses a table's dice."""
