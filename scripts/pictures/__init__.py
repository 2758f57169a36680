"""The parts of `record.py`: playing scenes, taking frames from recordings, and drawing them."""
