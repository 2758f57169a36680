"""Ask an Earthling between a real terminal and a phone."""

from tests.newcomer import ROOM, pass_the_intro
from tests.phone import UPRIGHT, phones_link

ENTER, DOWN, BACKSPACE = "\r", "\x1b[B", "\x7f"
MARKUP = "<img src=x><b>hi</b> 🧦"
REFUSAL = "at most 60 characters"
KEYBOARD_TOP = UPRIGHT[1] // 2  # in pixels: a phone's keyboard covers what is below


def test_a_terminal_and_a_phone_write_are_refused_a_long_answer_and_vote(web, phone, dy73, connect):
    terminal = dy73("join", web.invite, "--name", "Ada")
    bo = phone().join(phones_link(web.link), "Bo")
    pass_the_intro(terminal)
    terminal.see(ROOM)
    cy = connect(web, "Cy")
    cy.join_party()
    bo.tap_text("Ask an Earthling")
    cy.vote("earthling")
    bo.tap("vote: Ask")
    terminal.choose("Ask an Earthling")
    cy.wait(lambda view: view.actions, timeout=30)
    cy.act("pass")

    terminal.see("Your answer")
    terminal.send("t7?" + "!" * 58 + ENTER)
    terminal.see(REFUSAL)
    terminal.send(BACKSPACE * 58 + ENTER)

    bo.tap("write")
    field = bo.page.get_by_role("textbox")
    box = field.bounding_box()
    assert box["y"] + box["height"] < KEYBOARD_TOP
    bo.page.keyboard.insert_text("z" * 61)
    bo.see("61/60")
    field.press("Enter")
    bo.see(REFUSAL)
    assert field.input_value() == "z" * 61
    field.fill(MARKUP)
    bo.see(f"{len(MARKUP)}/60")
    bo.tap("send")

    bo.see(f"you {MARKUP}")
    assert bo.page.locator("#game img, #game b").count() == 0
    bo.tap_text("t7?")
    bo.tap("vote")
    terminal.see(MARKUP[:-2])
    terminal.send(DOWN + ENTER)
    view = cy.wait(lambda view: len(view.state["chosen"]) == 2 and view.state["answers"])
    cy.act(f"vote {view.state['answers'].index('t7?')}")

    answers = cy.wait(lambda view: view.events).events[0]["answers"]
    voters = {answer["text"]: [view.seats[seat] for seat in answer["voters"]] for answer in answers}
    assert sorted(voters["t7?"]) == ["Bo", "Cy"] and MARKUP in voters
    bo.tap("skip")
    bo.see("Question 2 of 4")
    assert field.input_value() == ""
