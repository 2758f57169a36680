"""DY-73 takes no seat in Ask an Earthling. It asks the questions, and learns from the answers."""

from collections.abc import Sequence

from dy73.games import earthling
from dy73.games.earthling import Earthling, Question, Verdict, asking
from dy73.games.rng import Rng
from dy73.text import COMPUTER_NAME, join_names
from dy73_server.games.earthling.questions import ABOUT_A_PLAYER, ABOUT_EARTH, PLAYER
from dy73_server.games.server_game import Notebook, Opponent, ServerGame


def learn_and_ask(
    game: Earthling, verdicts: Sequence[Verdict], names: list[str], guide: Notebook
) -> str | None:
    for verdict in verdicts:
        if verdict["winner"] is not None:
            best = verdict["answers"][verdict["winner"]]
            authors = join_names([names[seat] for seat in best["authors"]])
            guide.add(
                verdict["question"], best["text"], authors or COMPUTER_NAME, len(best["voters"])
            )
    if not game.awaits_question:
        return None
    question = _next_question(game, guide.questions_asked())
    guide.note_asked(question.text)
    return asking(question._replace(text=question.text.replace(PLAYER, names[game.subject])))


def _next_question(game: Earthling, asked: dict[str, int]) -> Question:
    """Choose a question that has never been asked, or else the one that was asked longest ago.

    The two lists run out together, unless games are abandoned. Then a new question from the wrong
    list is better than an old one from the right list.
    """
    wanted = set(ABOUT_A_PLAYER if game.asked + 1 == game.personal_round else ABOUT_EARTH)
    questions = Rng(b"%d" % game.opponent_seed).shuffled([*ABOUT_EARTH, *ABOUT_A_PLAYER])
    return min(questions, key=lambda q: (q.text in asked, q not in wanted, asked.get(q.text, 0)))


EARTHLING = ServerGame(
    earthling.EARTHLING,
    Opponent(lambda game, seat: None),  # in the seat of a player who has left, it passes
    rule="Answer my question, and vote for the best answer but your own. A vote is a point.",
    pitches=(
        "Ask an Earthling? I have so many questions.",
        "Ask an Earthling next. My Guide has gaps.",
        "Ask an Earthling? I need some experts.",
    ),
    nicknames=("ask an",),
    after_server_step=learn_and_ask,
)
