"""The errors that a dice expression can cause."""


class DiceError(ValueError):
    """A bad expression. `message` explains it, and `position` is the index of the mistake."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return f"At character {self.position + 1}: {self.message}"


class NotationError(DiceError):
    """Text that is not valid notation. `parsing/advice.py` tries to suggest what was meant."""

    def __init__(self, position: int, message: str = "") -> None:
        general = "Try a modifier such as kh1, r1, !, >5 or adv, or put a space before a comment."
        super().__init__(message or general, position)
