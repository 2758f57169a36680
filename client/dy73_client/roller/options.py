"""The command line. argparse is slow to load, and would take `-d6` for an option."""


class UsageError(Exception):
    """One sentence about what was asked for; the exit status is 2."""


class RollOptions:
    def __init__(self, argv: list[str], allowed: tuple[str, ...]) -> None:
        self.words: list[str] = []
        self.help = False
        self.json = False
        self.any_dice = False
        self.history = False
        self.again = False
        self.again_number: int | None = None
        self.faces: list[int] | None = None
        self.seed: int | None = None
        waiting = argv[::-1]
        while waiting:
            word = waiting.pop()
            if word == "--":
                self.words += reversed(waiting)
                break
            if word in ("-h", "--help"):
                self.help = True
            elif word.partition("=")[0] in allowed:
                self._take(word, waiting)
            elif word.startswith("--") and word[2:3].isalpha():
                raise UsageError(f"There is no option {word[:40]}; try {', '.join(allowed)}.")
            else:
                self.words.append(word)

    @property
    def expression(self) -> str:
        return " ".join(self.words)

    def _take(self, word: str, waiting: list[str]) -> None:
        name, equals, value = word.partition("=")
        wants_value = name in ("--faces", "--seed")
        if name == "--again" and waiting:
            wants_value = waiting[-1].isdigit()
        if wants_value and waiting and not equals:
            value = waiting.pop()
        if name == "--faces":
            problem = "--faces takes whole numbers with commas between, as in --faces 4,6."
            faces = value.replace(",", " ").split() or [""]
            self.faces = [whole_number(face, problem) for face in faces]
        elif name == "--seed":
            self.seed = whole_number(value, "--seed takes a whole number, as in --seed 73.")
        elif name == "--again":
            self.again = True
            if value:
                self.again_number = whole_number(value, "--again takes a number from --history.")
        elif equals:
            raise UsageError(f"{name} takes no value.")
        else:
            self.json |= name == "--json"
            self.any_dice |= name == "--any-dice"
            self.history |= name == "--history"


def whole_number(text: str, problem: str) -> int:
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        raise UsageError(problem) from None
