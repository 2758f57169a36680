"""A phone meets a game for the first time."""

import json

from dy73_client.ui.table.teaching import REACTION_SECONDS


def test_a_phone_reads_the_card_by_touch_and_its_folder_remembers(newcomers, web, phone, connect):
    ada, bo = phone().join(web.link_at("dy73.test"), "Ada"), connect(web, "Bo")
    bo.join_party()
    bo.vote(bo.party()["proposal"]["game"])
    ada.tap("vote")
    ada.see("Tap ready")
    assert bo.wait(lambda view: view.started).readers

    ada.page.wait_for_timeout(REACTION_SECONDS * 1000)  # a tap any sooner is ignored
    ada.tap("ready")
    bo.wait(lambda view: not view.readers)
    (stored,) = (web.data / "web" / "guests").glob("*/cards-seen.json")
    assert len(json.loads(stored.read_text())["cards"]) == 1
