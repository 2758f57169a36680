import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dy73.invite import (
    EXAMPLE,
    Invite,
    InviteError,
    code_from,
    find_invite,
    parse_address,
    parse_code,
    parse_invite,
)
from dy73.proof import server_keys

CODE = "k7qm-2xwd-94fh"
codes = st.text("0123456789abcdefghjkmnpqrstvwxyz", min_size=12, max_size=12).map(parse_code)
names = st.from_regex(r"[a-z][a-z0-9-]{0,10}(\.[a-z]{2,6}){0,2}", fullmatch=True)
invites = st.builds(Invite, st.ip_addresses().map(str) | names, st.integers(1, 65535), codes)


@pytest.mark.parametrize(
    "typed",
    [
        "192.168.1.20:7373/k7qm-2xwd-94fh",
        "192.168.1.20/k7qm-2xwd-94fh",
        "192.168.1.20:7373/K7QM2XWD94FH",
        "  192.168.1.20 : 7373 / k7qm 2xwd 94fh\r\n",
        "192.168.1.20:7373/k7qm–2xwd—94fh",
        "192.168. 1.20:7373/k7 qm2x wd94 fh",
        "192.168.1.20:7373/k7qm-2xwd-94fh/",
        "192.168.1.20:7373/k7qm2x-wd94fh/",
        "Invite: 192.168.1.20:7373/k7qm-2xwd-94fh",
        "“192.168.1.20:7373/k7qm-2xwd-94fh”.",
        "<192.168.1.20:7373/k7qm-2xwd-94fh>",
        "１９２.１６８.１.２０：７３７３／ｋ７ｑｍ－２ｘｗｄ－９４ｆｈ",
    ],
)
def test_an_invite_survives_being_typed_or_pasted(typed):
    assert parse_invite(typed) == Invite("192.168.1.20", 7373, CODE)


WRAPPINGS = [
    "{}",
    "dy73 join {}",
    "$ python3 scripts/play.py join {} --name Bo",
    "Friends join with: dy73 join {}",
    "dy73 join {0}  # No dy73 yet. In a copy of DY-73: python3 scripts/play.py join {0}",
    "{}!",
    "Come and play. {}, at eight?",
    "[19:02] <Ada> it is...{}?! see you there :)",
    "invite:{} 🐍",
    "and/or 24/7: ({})",
    "see https://example.org/screenshots1 and then {}",
    "快来玩吧{}等你们",
    "http://{}",
    "dy73://{}/?from=chat",
    "[join us](https://{})",
    '<a href="http://{0}">{0}</a>',
    "<http://{0}|{0}>",
    "**{}**",
    "_{}_",
    "||`{}`||",
    "> ```\n> dy73 join {}\n> ```",
    "\u2066{}\u2069",
    "ssh -p 2222 " + CODE + "@elsewhere or dy73 join {}",
]


@settings(max_examples=30)
@given(invites)
def test_an_invite_is_found_in_any_sentence_link_or_markup(invite):
    for wrapping in WRAPPINGS:
        assert find_invite(wrapping.format(invite)) == (invite, None), wrapping


@pytest.mark.parametrize(
    "escape",
    [
        lambda text: "https://links.example/?url=" + quote("http://" + text, safe="") + "&at=1",
        lambda text: re.sub(r"([][.-])", r"\\\1", text),
        lambda text: text.replace("/", "&#x2F;").replace("-", "&ndash;", text.count("-") == 2),
    ],
)
@settings(max_examples=20)
@given(invite=invites)
def test_an_invite_is_found_once_it_has_been_escaped(escape, invite):
    assert parse_invite(escape(str(invite))) == invite


@settings(max_examples=50)
@given(invites, st.integers(0, 60), st.sampled_from("\u200b\u200c\u200d\u2060\xad\ufeff\ufe0f"))
def test_an_invisible_character_anywhere_makes_no_difference(invite, place, mark):
    assert parse_invite(str(invite)[:place] + mark + str(invite)[place:]) == invite


@pytest.mark.parametrize("typed", [f"{CODE}!", f"“{CODE}”.", "k7qm-2x\u200bwd-94fh"])
def test_a_code_alone_is_forgiven_the_same(typed):
    assert parse_code(typed) == CODE


@pytest.mark.parametrize(
    ("line", "host", "door"),
    [
        (f"ssh -p 2222 {CODE}@192.168.1.20", "192.168.1.20", 2222),
        (f"With nothing installed: `ssh –p41234 {CODE}@relay.example`!", "relay.example", 41234),
        (f"ssh {CODE}@2001:db8::1 -p 2222", "2001:db8::1", 2222),
        (f"ssh://{CODE}@[::1]:2222", "::1", 2222),
        (f"Try ssh {CODE}@den.", "den", 22),
    ],
)
def test_the_ssh_line_gives_the_host_the_code_and_the_door(line, host, door):
    assert find_invite(line) == (Invite(host, 7373, CODE), door)


def test_letters_that_look_like_digits_are_read_as_digits():
    assert parse_code("OoIi-Ll00-1111") == "0011-1100-1111"


@pytest.mark.parametrize(
    ("address", "host", "port"),
    [
        ("Games.Example.org:80", "games.example.org", 80),
        ("den", "den", 7373),
        ("[2001:db8::1]:9000", "2001:db8::1", 9000),
        ("[::1]", "::1", 7373),
        ("[fe80::1%eth0]:9000", "fe80::1%eth0", 9000),
    ],
)
def test_host_names_and_ipv6_are_addresses(address, host, port):
    assert parse_invite(f"{address}/{CODE}") == Invite(host, port, CODE)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("example.org", ("example.org", None)),
        ("example.org:80", ("example.org", 80)),
        ("2001:db8::1", ("2001:db8::1", None)),
        ("[2001:db8::1]:80", ("2001:db8::1", 80)),
    ],
)
def test_an_address_may_leave_out_its_port(text, parts):
    assert parse_address(text) == parts


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", EXAMPLE),
        (CODE, EXAMPLE),
        (f"2001:db8::1:7373/{CODE}", EXAMPLE),
        (f"[1:2]/{CODE}", r"\[2001:db8::1\]"),
        (f"den:0/{CODE}", "between 1 and 65535"),
        (f"den:65536/{CODE}", "between 1 and 65535"),
        ("den/k7qm-2xwd-94f", "this one has 11"),
        ("dy73 join den/k7qm-2xwd-94f a game", "this one has 11"),
        ("den/k7qm-2xwd-94fh-2xwd", "this one has 16"),
        (f"ssh -p 99999 {CODE}@den", "between 1 and 65535"),
        ("den/k7qm-2xwd-94fu", "never contains 'u'"),
        ("den/" + "k" * 1000, "too long"),
    ],
)
def test_a_mistyped_invite_is_told_what_is_wrong(typed, advice):
    with pytest.raises(InviteError, match=advice):
        parse_invite(typed)


@st.composite
def damaged_invites(draw):
    text = str(draw(invites))
    start = draw(st.integers(0, len(text)))
    patch = draw(st.text(st.characters() | st.sampled_from("[]:/%.-0\x1b"), max_size=4))
    return text[:start] + patch + text[start + draw(st.integers(0, 3)) :]


@given(st.text() | damaged_invites())
def test_any_text_is_an_invite_or_gets_a_printable_refusal(text):
    try:
        invite = parse_invite(text)
    except InviteError as error:
        assert str(error).isprintable() and len(str(error)) < 120
    else:
        assert str(invite).isprintable()
        assert parse_invite(str(invite)) == invite


def test_codes_from_different_digests_differ_and_are_in_the_one_spelling():
    fresh = {code_from(bytes(range(start, start + 32))) for start in range(20)}
    assert len(fresh) == 20
    assert all(parse_code(code) == code for code in fresh)


def test_a_code_gives_the_same_key_in_every_version():
    assert server_keys(CODE)[0] == b"t-IJBPY!oqb*er!x5G@2?E+AULYn:1<L>[p5h@fr"
