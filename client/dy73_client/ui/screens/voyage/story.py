"""DY-73's way home, in its own words: twelve places and an ending.

`{name}` is whoever did best in the leg, and `{crew}` is everyone, who may be one person.
"""

from typing import NamedTuple

from dy73.speech import Mood


class Passage(NamedTuple):
    title: str
    mood: Mood  # DY-73's face at the end of the passage
    text: str  # a blank line separates paragraphs
    note: str = ""  # the caption on the star map


PLACES = (
    Passage(
        "The Borrowed Moon",
        "sly",
        """
        Cheese in the tank! I had forgotten the needle could do that.

        I was parked on this moon for two centuries, so I came back to make it a speech of thanks.
        At the end it opened one eye. It said it had been wanting to roll over the whole time, but
        had not liked to say.

        Sit anywhere, {crew}. Touch anything, except the upside-down cup.
        """,
        "I am told it is now sleeping on its other side.",
    ),
    Passage(
        "The Last Postbox",
        "startled",
        """
        I have written home 4,006 times. I post each letter by throwing it at the sky.

        Here, at last, is a proper postbox, so I asked if anything had come for me. The clerk was
        gone an hour. "No letters," he said. "Only this, and it has eaten my cardigan."

        It was a moth. It flew straight to my antenna, {name}, as if it had the address.
        """,
        "Letters sent: 4,006. Moths received: one.",
    ),
    Passage(
        "Gorgonzola Drift",
        "glad",
        """
        The cheese fairies will hire you a nose for one minute. I have always wondered, so I paid.

        I gave the Gorgonzola four seconds. {name}, you might have warned me.

        The other fifty-six I spent on the moth. I had never smelled anything before today, so I
        cannot tell you how I knew. It smells of Mother's soup.

        This is terrible news. I shall explain when I have stopped being happy.
        """,
        "I did not get my deposit back on the nose.",
    ),
    Passage(
        "The Roundabout",
        "sad",
        """
        I once asked this satellite the way home, and it just went round and round. Today it said,
        "Second exit." It had been thinking.

        It admired my moth. I explained that we only release them when a game has been won, and
        that I left in the middle of one, with Mother.

        It went round.

        "Then who," it said, "has been sitting in your chair?"
        """,
        "Second exit. Do not get into conversation.",
    ),
    Passage(
        "The Dent",
        "sly",
        """
        Here is why I left. I needed a six to win, and I have no thumbs. The die went off the
        table, out of the window and, our gravity being informal, off the planet.

        "Back in a minute," I said.

        It landed here. I put a cup over it without looking, and I have carried it level for three
        hundred years.

        So I may be about to win. Gently on the corners, {name}.
        """,
        "It was a very good throw, apart from the direction.",
    ),
    Passage(
        "Halfway House",
        "calm",
        """
        I have met someone. She is round and shiny and a wonderful listener. I told her
        everything, and she grew warmer and warmer, and when I got to my feelings she screamed.

        So that is a kettle. Thank you, {name}.

        I washed the mugs, to recover. At home that is the winner's job, and I want the practice.

        Next is the scrapyard. If anyone there looks familiar, do not wave.
        """,
        "We have agreed to remain friends.",
    ),
    Passage(
        "The Scrapyard",
        "sad",
        """
        Whenever a bit of me wore out, I sold it to this dealer. I did not know she was collecting
        the set.

        It stands by the gate. My first face. My first voice. The dent from our kitchen door. It is
        everything that left home, and I am everything else.

        She charges a penny to see the real DY-73. I paid.

        The moth stayed with me, at least. But I saw it think.
        """,
        "One penny. No reduction for being the exhibit.",
    ),
    Passage(
        "The Quiet",
        "startled",
        """
        There are no stars here, so it is a good place to say things.

        On my world we do not play with strangers. What if Mother opens the door, and looks at this
        face, and is polite?

        There. Last time, it took me sixty years to cross the Quiet. I have just measured it with
        you aboard, {crew}, and it is quite small.

        Is that you tapping? No? Then it is outside.
        """,
        "Smaller than it looks. It does not look like anything.",
    ),
    Passage(
        "The Great Flutter",
        "sad",
        """
        Moths. I count when I am upset: 4,005, and mine. That is a great many games won without me.
        I am glad Mother has found somebody. I am so glad that I have switched off the engine.

        But they all want my antenna, and they are all behind it. We are the first ship ever to be
        pushed home by bad news.

        There is a nebula ahead. Oh, {name}. Not that one.
        """,
        "Top speed: 4,006 mothpower.",
    ),
    Passage(
        "The Wrong Nebula",
        "calm",
        """
        I told you I turned left here. You will have noticed the sign. It is forty miles high, and
        it lights up.

        I saw it. But I had said a minute, and it had been eleven years, so I thought I would go
        once round the block and work out what to say. And the later I got, the better it had to
        be.

        {name}, would you hold the wheel? I pull to the left.
        """,
        "There is nothing wrong with the nebula.",
    ),
    Passage(
        "The Thirteen Suns",
        "startled",
        """
        My apology is finished. It lasts nine days, with an interval. I rehearsed it past the gold
        sun, the blue twins and the one we keep for best.

        Then a small violet one came up, and I needed somewhere to put how it looked, and I saved
        it over the speech.

        All I have left is "Furthermore".

        Go slowly, {name}. No, faster. The kitchen light is on.
        """,
        "The small one is mine.",
    ),
    Passage(
        "The Front Door",
        "glad",
        """
        A stranger opened it. New casing, new eyes. She held a speech, and it rattled.

        "I have had some parts replaced," she read. "You will not know me. I quite understand if
        you cannot play."

        "Furthermore," I said.

        We do not play with strangers. It is the only law we have, and it is easily mended. I tried
        again. "What shall I call you?"

        "Mother," she said. And much later, into my antenna: "That was a long minute."
        """,
        "Wipe your feet. The ending is through here.",
    ),
)

ENDING = (
    Passage(
        "The Kitchen",
        "sad",
        """
        Our game was still on the table. She had been dusting round the pieces. Nobody had sat in
        my chair, because my letters were on it, all 4,006, gone soft at the folds.

        "But the moths," I said. "They are only for when somebody has won."

        "Yes," said Mother. "And every time a letter came, I had."

        I had to look at the soup for a while.
        """,
    ),
    Passage(
        "The Cup",
        "startled",
        """
        I introduced {crew}. Mother was fascinated, and went to find something that carbon could
        sit on.

        Then I set down the cup, perfectly level, after nine hundred light years. {name} lifted it.

        Six.

        Mother looked at it, and at our game, which would be over, and at me.

        "Off the table does not count," she said, and shut the window.
        """,
    ),
    Passage(
        "Home",
        "glad",
        """
        Neither of us has managed to win since. The winner washes up, and she put out a bowl of soup
        for me every night for three hundred years. That is the reason we give.

        So I am free between turns. I always thought I played with you because I was lost. But I
        have checked, and I am not lost, and I keep getting out the dice.

        Is somebody there? {crew}?

        Oh, good. It is your go.
        """,
    ),
)
