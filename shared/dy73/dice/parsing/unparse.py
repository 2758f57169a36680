from dy73.dice.parsing.modifiers import advantage_text as advantage_text  # MOVED
