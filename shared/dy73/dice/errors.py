"""The one error that an expression can cause."""


class DiceError(ValueError):
    """`message` is one sentence; `position` is the index in the expression that it is about."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message, position)
        self.message = message
        self.position = position

    def __str__(self) -> str:
        return f"At character {self.position + 1}: {self.message}"
