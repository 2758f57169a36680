"""docs/protocol.md is enough to write a client, and says what the code says."""

import ast
import hashlib
import hmac
import importlib
import pkgutil
import re
import sys
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from nacl.bindings import crypto_scalarmult
from zmq.utils import z85

from dy73 import commit_reveal, games, guide, notices, party, requests
from dy73.commit_reveal import commitment_to, mixed_seed
from dy73.games.catalogue import newest
from dy73.invite import parse_code
from dy73.proof import login_for, proved_key, server_keys
from dy73.refusal import Code
from dy73_server import Server
from tests import protocol_client
from tests.harness import ROOT
from tests.protocol_client import ProtocolClient, Refusal, commitment

PAGE = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
OUTLINES = {name: rules.outline for name, rules in newest().items()}


def typed_dicts(modules):
    return [
        shape
        for module in modules
        for shape in vars(module).values()
        if is_typeddict(shape) and shape.__module__ == module.__name__
    ]


# The games' types are found by searching, so that a new game needs no line in any list.
GAME_TYPES = typed_dicts(
    importlib.import_module(found.name)
    for found in pkgutil.walk_packages(games.__path__, f"{games.__name__}.")
)
EVENTS = [shape for shape in GAME_TYPES if "kind" in shape.__annotations__]
MAPS = {shape.__name__: shape for shape in typed_dicts([notices, commit_reveal, party, guide])} | {
    shape.__name__: shape for shape in GAME_TYPES if f"### {shape.__name__}\n" in PAGE
}


def rows(heading):
    """The cells of the first table under a heading."""
    table = re.search(rf"^#+ {heading}\n(?:[^|#\n].*\n|\n)*((?:\|.*\n)+)", PAGE, re.MULTILINE)
    assert table, f"The page has no table under {heading}."
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in table[1].splitlines()[2:]]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def example(heading):
    return {name: value.strip("`") for name, value in rows(heading)}


def listed_keys(heading):
    """Each key's type, and whether it may be absent."""
    return {quoted(key)[0]: (quoted(kind)[0], "†" in key) for key, kind, _ in rows(heading)}


def listed_events():
    for kind, names, keys, _ in rows("Events"):
        found = re.findall(r"`(\w+): ([^`]+)`( †)?", keys)
        yield quoted(kind)[0], quoted(names), {key: (of, bool(mark)) for key, of, mark in found}


def notation(annotation):
    """A pattern for the ways in which the page may write a type."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is Any:
        return ".+"
    if is_typeddict(annotation):
        return f"(map|{annotation.__name__})"
    if origin is Literal:
        return "str"
    if origin in (Union, UnionType):
        (only,) = set(parts) - {NoneType}
        return notation(only) + r"\?"
    if origin in (list, tuple):
        return r"\[" + ", ".join(map(notation, parts)) + r"\]"
    if origin is dict:
        return "map" if parts[1] is Any else r"\{" + notation(parts[1]) + r"\}"
    return annotation.__name__


def assert_describes(listed, shape):
    hints = get_type_hints(shape)
    assert listed.keys() == hints.keys()
    for key, (kind, optional) in listed.items():
        assert re.fullmatch(notation(hints[key]), kind), key
        assert optional == (key in shape.__optional_keys__), key


def assert_holds_listed_keys(value, listed):
    assert {key for key, (_, optional) in listed.items() if not optional} <= value.keys()
    assert value.keys() <= listed.keys()


@pytest.fixture
def client(server, closing):
    return lambda name, **hello: closing(ProtocolClient(server.invite, name, **hello))


def play_to_the_end(player):
    while True:
        player.wait(lambda: player.choices or player.over)
        if player.over:
            return
        player.act(player.choices[0])


# A client written from the page


def test_the_client_imports_nothing_of_ours():
    tree = ast.parse((ROOT / "tests" / "protocol_client.py").read_text(encoding="utf-8"))
    names = [each.module for each in ast.walk(tree) if isinstance(each, ast.ImportFrom)]
    names += [n.name for each in ast.walk(tree) if isinstance(each, ast.Import) for n in each.names]
    assert {name.split(".")[0] for name in names} - sys.stdlib_module_names == {"msgpack", "zmq"}


def test_its_secret_goes_into_the_seed_that_rolls_its_die(tmp_path, closing):
    server = closing(Server(tmp_path / "unseeded"))
    ada = closing(ProtocolClient(server.invite.upper(), "Ada"))
    ada.ask("open", "high-die", {})
    ada.ask("add-computer")
    ada.ask("start")
    play_to_the_end(ada)

    pledges = ada.facts["pledges"]
    shares = [pledge["secret"] for pledge in pledges]
    assert not ada.facts["repeatable"]
    assert shares[1:] == [ada.secret]
    assert list(map(commitment, shares)) == [each["commitment"] for each in pledges] == ada.promised
    seed = protocol_client.seed(shares)
    assert ada.state["rolls"] == [protocol_client.first_die(seed, n, "roll", 6) for n in (1, 2)]


def test_it_gives_a_fresh_secret_to_a_rematch_that_starts_by_itself(client):
    ada = client("Ada")
    ada.ask("open", "high-die", {})
    ada.ask("add-guest", "Bo")
    ada.ask("start")
    play_to_the_end(ada)
    table, secret = ada.facts["table"], ada.secret
    ada.ask("rematch")
    ada.wait(lambda: ada.facts["table"] != table)
    play_to_the_end(ada)
    assert ada.facts["pledges"][1]["secret"] == ada.secret != secret


@pytest.mark.parametrize("game", OUTLINES)
def test_it_plays_and_replays_each_game_and_meets_only_what_the_page_lists(client, game):
    ada = client("Ada")
    ada.ask("open", game, {"mode": "trails", "speed": "lockstep"} if game == "snake" else {})
    if OUTLINES[game].people_only:
        ada.ask("add-guest", "Bo")
    elif game not in ("snake", "dice"):
        ada.ask("add-computer")
    ada.ask("start")
    table = ada.facts["table"]
    if game == "dice":
        assert ada.actions == [["roll", "gmroll"]]
        ada.act("roll d20+5 vs DY-73")
        ada.ask("close-table", table)
    else:
        play_to_the_end(ada)

    assert ada.over
    assert ada.secret == ada.facts["pledges"][1]["secret"]
    assert_holds_listed_keys(ada.facts, listed_keys("TableFacts"))
    (state_cell,) = [row[3] for row in rows("Games") if row[0] == f"`{game}`"]
    shape = re.match(r"\[(\w+)\]", state_cell)
    assert_holds_listed_keys(ada.state, listed_keys(shape[1]) if shape else {})
    listed = {kind: keys for kind, names, keys in listed_events() if game in names}
    for event in ada.events:
        from_the_roller = ("rolls", "result") if game == "dice" else ()
        own = {key: event[key] for key in event.keys() - {"kind", *from_the_roller}}
        assert_holds_listed_keys(own, listed[event["kind"]])

    state, replayed = {}, []
    for page in ada.replay(table):
        for _, _, _, happened, news, _ in page["steps"]:
            state = protocol_client.state_after(state, news)
            replayed += happened
    hidden = {"cups": state["cups"]} if "cups" in state else {}
    assert (state, replayed) == (ada.state | hidden, ada.events)


def test_it_plays_in_the_party_and_meets_only_what_the_page_lists(client):
    ada = client("Ada")
    ada.ask("join-party")
    ada.ask("vote", "high-die", {})
    play_to_the_end(ada)
    assert_holds_listed_keys(ada.facts["party"], listed_keys("PartyFacts"))
    assert_holds_listed_keys(shown := ada.ask("party"), listed_keys("PartyListing"))
    assert (shown["played"], ada.secret) == (1, ada.facts["pledges"][1]["secret"])


def test_the_ends_of_each_stated_range_are_taken(client):
    client("Ada", login="a", run=-(2**63))
    bo = client("B" * 24, login="b" * 128, run=2**64 - 1)
    bo.last_id = 2**62 - 2
    bo.ask("open", "dice", {})
    for login in ("", "c" * 129):
        with pytest.raises(Refusal, match="malformed"):
            client("Cy", login=login)


# The worked examples


def test_the_example_code_gives_the_example_keys():
    shown = example("The invite")
    typed, code = shown["Code as typed"], shown["Code"]
    assert protocol_client.spelled(typed) == parse_code(typed) == code
    public, secret = server_keys(code)
    assert protocol_client.secret_key(code).hex() == z85.decode(secret).hex()
    assert z85.decode(secret).hex() == shown["Secret key in hex"]
    assert protocol_client.public_key(code) == public == shown["Public key in Z85"].encode()
    assert z85.decode(public).hex() == shown["Public key in hex"]


def test_the_example_proof_and_login_follow_from_the_pages_formulas_and_from_the_code():
    shown = example("The server's proof")
    key, nonce = bytes.fromhex(shown["Key"]), bytes.fromhex(shown["Nonce"])
    own = bytes.fromhex(shown["Your secret CURVE key in hex"])
    digest = hashlib.scrypt(key, salt=b"dy73 code " + nonce, n=16384, r=8, p=1)
    letters = "".join("0123456789abcdefghjkmnpqrstvwxyz"[byte % 32] for byte in digest[:12])
    assert protocol_client.spelled(letters) == shown["Code"]
    signature = hmac.digest(crypto_scalarmult(own, key), b"dy73 proof " + nonce, "sha256")
    assert signature.hex() == shown["Signature"]
    proof = notices.Proof(shown["Key"], shown["Nonce"], shown["Signature"])
    assert proved_key(proof, own, shown["Code"]) == key

    text = hashlib.sha256(f"dy73 login {shown['Token']}".encode()).hexdigest()
    number = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "big") >> 1
    login = hmac.digest(number.to_bytes(8, "big"), key, "sha256").hex()
    assert login == login_for(shown["Token"], key) == shown["Login"]


@pytest.mark.parametrize("typed", ["OIL0_abcd–EFGH", "ｋ７ｑｍ−2xwd\t94fh"])
def test_the_page_spells_a_code_as_the_server_does(typed):
    assert protocol_client.spelled(typed) == parse_code(typed)


def test_the_example_secrets_give_the_example_commitment_and_seed():
    shown = example("Making the seed")
    shares = [shown["The server's secret"], shown["Your secret"]]
    assert commitment(shares[1]) == commitment_to(shares[1]) == shown["Your commitment"]
    pledges = [{"by": "", "commitment": commitment(share), "secret": share} for share in shares]
    mixed = mixed_seed(pledges, repeatable=False).hex()
    assert protocol_client.seed(shares) == mixed == shown["Seed in hex"]


# The page against the types


@pytest.mark.parametrize("name", MAPS)
def test_a_map_is_listed_with_exactly_its_keys_and_their_types(name):
    assert_describes(listed_keys(name), MAPS[name])


def test_every_event_is_listed_with_exactly_its_keys_and_their_types():
    def name(kind, keys):
        return kind, frozenset(keys) - {"kind"}

    shapes = {
        name(get_args(hints["kind"])[0], hints): shape
        for shape in EVENTS
        for hints in [get_type_hints(shape)]
    }
    listed = {name(kind, keys): keys for kind, _, keys in listed_events()}
    assert listed.keys() == shapes.keys()
    for each, keys in listed.items():
        assert_describes({"kind": ("str", False), **keys}, shapes[each])


def test_every_field_of_a_message_is_given_a_type():
    messages = (*get_args(requests.Request), *get_args(notices.Notice))
    fields = {field for message in messages for field in get_type_hints(message)}
    assert fields <= {name for _, cell in rows("Fields") for name in quoted(cell)}


def test_every_refusal_code_is_listed():
    assert {quoted(code)[0] for code, _ in rows("Refusals")} == set(get_args(Code))


def test_every_game_is_listed_with_its_seats_and_options():
    seats = {quoted(game)[0]: cell.split(";")[0] for game, cell, *_ in rows("Games")}
    assert seats == {name: "{}–{}".format(*each.seats) for name, each in OUTLINES.items()}
    options = {(game.strip("`"), quoted(name)[0]): rest for name, game, *rest in rows("Options")}
    for outline in OUTLINES.values():
        for name, values in outline.choices.items():
            kind, cell = options[outline.name, name]
            assert quoted(kind) == [type(values[0]).__name__]
            assert kind != "`str`" or tuple(quoted(cell)) == values
