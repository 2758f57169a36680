import pytest
from hypothesis import given
from hypothesis import strategies as st

from dy73.invite import (
    EXAMPLE,
    Invite,
    InviteError,
    new_code,
    parse_address,
    parse_code,
    parse_invite,
    server_keys,
)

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
        "192.168.1.20:7373/k7qm-2xwd-94fh/",
        "Invite: 192.168.1.20:7373/k7qm-2xwd-94fh",
        "“192.168.1.20:7373/k7qm-2xwd-94fh”.",
        "<192.168.1.20:7373/k7qm-2xwd-94fh>",
        "１９２.１６８.１.２０：７３７３／ｋ７ｑｍ－２ｘｗｄ－９４ｆｈ",
    ],
)
def test_an_invite_survives_being_typed_or_pasted(typed):
    assert parse_invite(typed) == Invite("192.168.1.20", 7373, CODE)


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
        ("den/k7qm-2xwd-94fu", "never contains 'u'"),
        ("den/" + "k" * 1000, "too long"),
    ],
)
def test_a_mistyped_invite_is_told_what_is_wrong(typed, advice):
    with pytest.raises(InviteError, match=advice):
        parse_invite(typed)


@given(invites)
def test_every_invite_reads_back_as_itself(invite):
    assert parse_invite(str(invite)) == invite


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


def test_new_codes_differ_and_are_in_the_one_spelling():
    fresh = {new_code() for _ in range(100)}
    assert len(fresh) == 100
    assert all(parse_code(code) == code for code in fresh)


def test_a_code_gives_the_same_key_in_every_version():
    assert server_keys(CODE)[0] == b"t-IJBPY!oqb*er!x5G@2?E+AULYn:1<L>[p5h@fr"
