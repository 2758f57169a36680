"""`dy73 roll` and `dy73 odds`. To start quickly, they import neither ZeroMQ nor the screens."""
