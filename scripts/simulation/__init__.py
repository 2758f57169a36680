"""The parts of `simulate_voyage.py`: its people, their games and their voyages."""
