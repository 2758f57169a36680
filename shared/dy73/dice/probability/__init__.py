"""The odds of an expression: exact over integer weights, or else estimated by rolling."""
