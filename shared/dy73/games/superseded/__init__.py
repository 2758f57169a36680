"""Old versions of games' rules. They exist only to replay stored games, so never change them.

No new table uses them, and you need not read them to understand the current games.
"""
