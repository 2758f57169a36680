from dy73.dice.rolling import check_size as check_size  # MOVED
