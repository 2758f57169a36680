"""A client written from docs/protocol.md. It imports nothing of DY-73's, to prove the page."""

import hashlib
import secrets
import time
import unicodedata

import msgpack
import zmq
from zmq.utils import z85

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
DASHES = "-_\u2010\u2011\u2012\u2013\u2014\u2212"
PATIENCE_SECONDS = 30


class Refusal(Exception):
    """Holds the code and the text."""


def spelled(code):
    code = "".join(unicodedata.normalize("NFKC", code).lower().split())
    code = code.translate(str.maketrans("oil", "011", DASHES))
    if len(code) != 12 or not set(code) <= set(ALPHABET):
        raise ValueError(f"{code!r} is no code")
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"


def secret_key(code):
    return hashlib.scrypt(code.encode(), salt=b"dy73 invite 1", n=16384, r=8, p=1, dklen=32)


def public_key(code):
    return zmq.curve_public(z85.encode(secret_key(code)))


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def commitment(secret):
    return sha256(f"dy73 commitment {secret}")


def seed(shares):
    return sha256(" ".join(["dy73 seed", *(share or "-" for share in shares)]))


def first_die(seed_in_hex, step, action, sides):
    """From docs/fair-dice.md, less the skipping of unfair words: a d6 meets one in 2**62."""
    text = f"{step} 0 {action}".encode()
    block = hashlib.blake2b(text, key=bytes.fromhex(seed_in_hex)).digest()
    return int.from_bytes(block[-8:], "little") % sides + 1


def state_after(state, news):
    if isinstance(news, dict):
        return news
    for verb, (*way, last), value in news:
        holder = state
        for key in way:
            holder = holder[key]
        if verb == "set":
            holder[last] = value
        else:
            holder[last] = [value, *(holder[last] if verb == "push" else holder[last][:-1])]
    return state


class ProtocolClient:
    def __init__(self, invite, name, login=None, run=None):
        address, _, code = invite.rpartition("/")
        if address.endswith("]") or ":" not in address:
            address += ":7373"
        self._context = zmq.Context()
        self._socket = socket = self._context.socket(zmq.DEALER)
        socket.ipv6 = address.startswith("[")
        socket.curve_publickey, socket.curve_secretkey = zmq.curve_keypair()
        socket.curve_serverkey = public_key(spelled(code))
        socket.connect(f"tcp://{address}")
        self._stream = msgpack.Unpacker()
        self._pinged = time.monotonic()
        self._answers = {}
        self._secrets = {}  # by the server's commitment
        self._placed = False
        self.facts = self.secret = self.promised = None
        self.events = []
        login = secrets.token_hex() if login is None else login
        run = secrets.randbits(64) if run is None else run
        try:
            self._send("hello", 0, 1, login, name, None, run, False, 2)
            self.wait(lambda: self._placed)
        except BaseException:
            self.close()
            raise

    def close(self):
        self._context.destroy(linger=0)

    def ask(self, kind, *fields):
        request = self.last_id = self.last_id + 1
        self._send(kind, request, *fields)
        self.wait(lambda: request in self._answers)
        if isinstance(answer := self._answers.pop(request), Refusal):
            raise answer
        return answer

    def act(self, action):
        self.ask("act", self.facts["table"], self.length, action, None)

    @property
    def choices(self):
        return next((self.actions[seat] for seat in self.mine if self.actions[seat]), [])

    @property
    def over(self):
        return self.facts["stage"] == "over"

    def replay(self, table):
        pages = [self.ask("replay", table, False)]
        while pages[-1]["more"]:
            pages.append(self.ask("replay", table, True))
        return pages

    def wait(self, condition):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            now = time.monotonic()
            if now > give_up:
                raise TimeoutError
            if now - self._pinged > 1:
                self._pinged = now
                self._send("ping", 0)
            if self._socket.poll(100):
                self._stream.feed(self._socket.recv())
                for kind, *fields in self._stream:
                    self._hear(kind, fields)

    def _send(self, *request):
        self._socket.send(msgpack.packb(request))

    def _hear(self, kind, fields):
        match kind, *fields:
            case "welcome", name, last_request, *_:
                self.name, self.last_id = name, last_request
            case "goodbye", reason, *_:
                raise ConnectionError(reason)
            case "done", request, result, *_:
                self._answers[request] = result
            case "refusal", 0, code, text, *_:
                raise Refusal(code, text)
            case "refusal", request, code, text, *_:
                self._answers[request] = Refusal(code, text)
            case "no-table", *_:
                self._placed, self.facts = True, None
            case "snapshot", seq, facts, mine, actions, _, length, steps, state, *_:
                self._placed, self._seq = True, seq
                self.facts, self.mine, self.actions = facts, mine, actions
                self.length, self.state = length, state
                self.events = [event for step in steps for event in step[3]]
            case "changed", seq, facts, mine, actions, *_:
                self._follow(seq)
                self.facts, self.mine, self.actions = facts, mine, actions
            case "moved", seq, step, _, _, events, state, actions, *_:
                self._follow(seq)
                self.length, self.actions = step + 1, actions
                self.state = state_after(self.state, state)
                self.events += events
            case "ask-commit", theirs, *_:
                self._theirs = theirs
                self.secret = self._secrets.setdefault(theirs, secrets.token_hex(32))
                self._send("commit", 0, theirs, commitment(self.secret))
            case "ask-reveal", pledges, *_:
                self.promised = [pledge["commitment"] for pledge in pledges]
                if self.promised[0] == self._theirs and commitment(self.secret) in self.promised:
                    self._send("reveal", 0, self.secret)

    def _follow(self, seq):
        self._seq += 1
        if seq != self._seq:
            raise ConnectionError("A notice went missing.")
