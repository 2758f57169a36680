"""Animates a turn's events on a `Scene`, and tells the feed of each as it is shown."""

from dy73.games.cheese_mine import DIVES, CaveIn, Climbed, Haul, MineEvent
from dy73_client.ui.games.cheese_mine import remarks, words
from dy73_client.ui.games.cheese_mine.scene import Phase, Scene, Sign
from dy73_client.ui.kit.theme import ALERT, DIM
from dy73_client.ui.session.feed import Feed
from dy73_client.ui.table.board import Animation
from dy73_client.ui.table.seats import Seats

FRAME_SECONDS = 0.05
# An event's phases must add up to no more than its `SHOWING_SECONDS` in the rules.
SECONDS = {
    Phase.HUSH: 0.3,
    Phase.CLIMBING: 0.8,
    Phase.DESCENDING: 0.8,
    Phase.ROLLING: 0.6,
    Phase.SHARING: 0.6,
    Phase.CREAKING: 0.8,
    Phase.FALLING: 1.0,
    Phase.BURIED: 1.3,
}
REVEAL_SECONDS, ALL_DIG_SECONDS = 0.8, 0.45  # there is less to take in if nobody leaves


class Show:
    def __init__(self, scene: Scene, seats: Seats, feed: Feed) -> None:
        self._scene, self._seats, self._feed = scene, seats, feed
        self._has_remarked = False

    def play(self, events: list[MineEvent]) -> Animation:
        for event in events:
            if event["kind"] == "climbed":
                yield from self._reveal(event)
            elif event["kind"] == "haul":
                yield from self._haul(event)
            else:
                yield from self._cave_in(event)

    def _run(self, phase: Phase) -> Animation:
        frames = round(SECONDS[phase] / FRAME_SECONDS)
        for frame in range(1, frames + 1):
            self._scene.phase, self._scene.progress = phase, frame / frames
            yield FRAME_SECONDS

    def _remark(self, remark: remarks.Remark | None) -> None:
        if remark:
            self._feed.remark(remark.lines, name=words.names(self._seats, remark.about), n=remark.n)
            self._has_remarked = True

    def _reveal(self, event: Climbed) -> Animation:
        scene = self._scene
        climbers = [seat for seat in scene.inside if seat in event["seats"]]
        scene.climbers, scene.diggers, self._has_remarked = [], [], False
        if len(scene.inside) > 1:  # a lone miner's choice is no surprise
            yield from self._run(Phase.HUSH)
        scene.phase, scene.climbers, scene.banking = Phase.REVEAL, climbers, scene.load
        scene.diggers = [seat for seat in scene.inside if seat not in climbers]
        scene.signs = dict.fromkeys(scene.diggers, Sign.DIG)
        scene.signs |= {
            seat: Sign.LATE if seat in event["late"] else Sign.CLIMB for seat in climbers
        }
        for line in words.reveal_news(scene, self._seats):
            self._feed.tell(line)
        self._remark(remarks.on_reveal(scene, self._seats))
        yield REVEAL_SECONDS if climbers and len(scene.inside) > 1 else ALL_DIG_SECONDS
        if climbers:
            yield from self._run(Phase.CLIMBING)
        for seat in climbers:
            scene.banked[seat] += scene.carried[seat]
            scene.carried[seat] = 0
        scene.inside, scene.signs = scene.diggers, {}

    def _haul(self, haul: Haul) -> Animation:
        scene = self._scene
        if haul["dive"] != scene.dive:
            yield from self._descend(haul["dive"])
        scene.faces = haul["faces"]
        yield from self._run(Phase.ROLLING)
        risk_run = scene.risk
        scene.totals.append(sum(haul["faces"]))
        scene.share = haul["share"]
        for seat in scene.inside:
            scene.carried[seat] += scene.share
        self._feed.tell(words.haul_news(scene, self._seats), DIM)
        if not self._has_remarked:
            self._remark(remarks.on_haul(scene, self._seats, risk_run))
        yield from self._run(Phase.SHARING)

    def _descend(self, dive: int) -> Animation:
        scene, everyone = self._scene, range(len(self._scene.banked))
        scene.dive, scene.totals, scene.faces = dive, [], []
        scene.inside, scene.carried = list(everyone), [0 for _ in everyone]
        scene.climbers, scene.diggers = [], []
        if dive == DIVES:
            self._remark(remarks.on_last_dive(scene))
        yield from self._run(Phase.DESCENDING)

    def _cave_in(self, cave_in: CaveIn) -> Animation:
        scene = self._scene
        scene.faces = cave_in["faces"]
        yield from self._run(Phase.ROLLING)
        yield from self._run(Phase.CREAKING)
        self._feed.tell(words.cave_in_news(scene, self._seats), ALERT)
        yield from self._run(Phase.FALLING)
        self._remark(remarks.on_cave_in(scene, self._seats))
        yield from self._run(Phase.BURIED)
