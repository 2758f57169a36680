from dy73.games.snake.rules import Snake as Snake2  # MOVED  # noqa: F401
