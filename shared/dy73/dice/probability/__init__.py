"""Works out the odds of an expression. Start reading at `solve.py`.

Exact odds are held as integer weights over a common total, and are worked out within a budget of
time and memory. Past the budget, the odds are estimated by rolling many times.
"""
