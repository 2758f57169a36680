"""The scenes for Ask an Earthling, and for the Guide that it fills."""

from bench.stage import NAME, Stage, skip_intro
from pictures.playing import film, launch_client, say
from pictures.shots import Shot

# Each seat's answer, for the questions that the scenes' seed brings up. The first is the winner's.
ANSWERS = {
    "The oldest message on Earth has been found in a cave. What does it say?": [
        "We have been trying to reach you", "first", "Back in 5 minutes", "wipe your feet",
    ],
    "The ducks have chosen Cy as their leader. Why?": [
        "it's the walk", "Nobody else applied", "bribes", "Cy is three ducks",
    ],
    "The lift is stuck, and everyone is nervous. What should I not say?": [
        "So, who wants to hear my poems?", "has anyone seen my wasps", "Jump!", "not again",
    ],
    "My password must be something that no human would ever say. Suggest one.": [
        "that meeting was too short", "One crisp is enough", "i read the terms", "you were right",
    ],
}  # fmt: skip


def winner(stage: Stage) -> Shot:
    stage.open("earthling", rivals=3)
    stage.start()
    _play_a_round(stage, winner=3)
    _play_a_round(stage, winner=1, last_voter=3)
    client = launch_client(stage)
    stage.act(3, _vote_for(stage, 0))
    client.listen(12)  # for the other answers
    client.see(" by Bo ")
    say(stage, Cy="i am RIGHT HERE")
    return film(client, 1.2)


def guide(stage: Stage) -> Shot:
    stage.open("earthling", rivals=3)
    stage.start()
    for seat in range(len(stage.view.seats)):
        _play_a_round(stage, winner=seat)
    stage.people[NAME].leave()
    client = stage.launch()
    skip_intro(client)
    client.choose("More")
    client.choose("Guide to Earth")
    return film(client, 2)


def _play_a_round(stage: Stage, winner: int, last_voter: int | None = None) -> None:
    """Everyone answers, and then votes for the winner. `last_voter` holds their vote back."""
    answers = ANSWERS[stage.view.state["question"]]
    for seat in range(len(answers)):
        stage.act(seat, f"answer {answers[seat - winner]}")
    for seat in range(len(answers)):
        if seat != last_voter:
            stage.act(seat, _vote_for(stage, 1 if seat == winner else 0))


def _vote_for(stage: Stage, answer: int) -> str:
    state = stage.view.state
    return f"vote {state['answers'].index(ANSWERS[state['question']][answer])}"
