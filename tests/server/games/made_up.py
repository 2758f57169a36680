"""Small games that prove what the core can do, where no real game needs it yet."""

from dy73.games.game import Game, GameWithSecrets, sole_winner
from dy73.games.outline import Outline
from dy73.games.secrecy import Secret
from dy73_server.games.server_game import Opponent, ServerGame, from_its_own_view


class Hoard(Game):
    """In turn, roll a die and `save` its spots or `spend` them. The first to save 20 wins."""

    outline = Outline("hoard", "Hoard", (2, 3), {"die": (6, 4)})

    def __init__(self, seats, options, dice):
        super().__init__(seats, options, dice)
        self.hoards, self.turn = [0] * seats, 0

    def actions(self, seat):
        return ("save", "spend") if seat == self.turn else ()

    def spots(self):
        return self.dice.roll(self.options["die"])

    def apply(self, seat, action):
        spots = self.spots()
        self.hoards[seat] += spots if action == "save" else 0
        self.turn = (seat + 1) % self.seats
        if self.hoards[seat] >= 20:
            self.winners = [seat]
        return [{"kind": action, "seat": seat, "spots": spots}]

    def state(self):
        return {"hoards": self.hoards[:]}

    def result(self, seat):
        return self.hoards[seat]


class Hoard2(Hoard):
    """Every spot counts double, and the small die has gone."""

    outline = Outline("hoard", "Hoard", (2, 3), {"die": (6, 8)})
    version = 2

    def spots(self):
        return 2 * super().spots()


class Fists(GameWithSecrets):
    """Each is dealt some coins, and twice hides any number of those left. The most hidden wins."""

    outline = Outline("fists", "Fists", (2, 3))

    def __init__(self, seats, options, dice):
        super().__init__(seats, options, dice)
        self.purses, self.fists, self.moves = [], [0] * seats, 0

    def deal(self, seat):
        return self.dice.roll(20)

    def apply_server_action(self, action):
        self.purses = [self.deal(seat) for seat in range(self.seats)]
        return [self._told(seat, "deal", coins) for seat, coins in enumerate(self.purses)]

    def actions(self, seat):
        mine = seat == self.moves % self.seats
        return [f"hide {coins}" for coins in range(self.purses[seat] + 1)] if mine else []

    def shown_actions(self, seat):
        return Secret([seat], self.actions(seat), ["hide"] if self.actions(seat) else [])

    def shown_action(self, seat, action):
        return Secret([seat], action, "hide")

    def apply(self, seat, action):
        coins = int(action.split()[1])
        self.purses[seat] -= coins
        self.fists[seat] += coins
        self.moves += 1
        if self.moves == 2 * self.seats:
            self.winners = sole_winner(self.fists)
        return [self._told(seat, "hide", coins)]

    def state(self):
        purses = [Secret([seat], coins) for seat, coins in enumerate(self.purses)]
        return {"purses": purses, "fists": self.fists[:] if self.winners is not None else None}

    def result(self, seat):
        return self.fists[seat]

    @staticmethod
    def _told(seat, kind, coins):
        event = {"kind": kind, "seat": seat}
        return Secret([seat], {**event, "coins": coins}, event)


def hide_coins(seat, state, actions, opponent_seed):
    """It would gladly use a rival's purse, if it were shown one."""
    return actions[sum(filter(None, state["purses"])) * 2 // 3 % len(actions)]


MADE_UP_GAMES = {
    "hoard": ServerGame(Hoard.outline, Opponent(lambda game, seat: "save"), "Save."),
    "fists": ServerGame(Fists.outline, Opponent(from_its_own_view(hide_coins)), "Hide."),
}
