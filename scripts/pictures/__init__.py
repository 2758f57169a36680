"""The parts of `record.py`: playing the scenes, cutting the tapes, painting, and the GIF."""
