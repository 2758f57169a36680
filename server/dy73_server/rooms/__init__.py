"""Groups who play together: the party, and the players at each ordinary table."""
