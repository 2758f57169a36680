"""The connection's keys, the server's proof that it made the invite, and players' logins.

Everyone who has an invite's code can make the CURVE key that goes with it, so CURVE cannot tell
the server from a friend who poses as it. The server therefore has a long-term key as well, and the
code is that key's fingerprint. docs/protocol.md has every formula.
"""

import hashlib
import hmac
from functools import lru_cache

import zmq
from nacl.bindings import crypto_scalarmult, crypto_scalarmult_base
from nacl.hashlib import scrypt
from zmq.utils import z85

from dy73.invite import code_from
from dy73.notices import Proof

KEY_BYTES = 32
NONCE_BYTES = 16


class ServerKey:
    """A server's long-term X25519 key pair, and the nonce that makes its current code."""

    def __init__(self, secret: bytes, nonce: bytes) -> None:
        self._secret = secret
        self.public = crypto_scalarmult_base(secret)
        self.nonce = nonce
        self.code = code_for(self.public, nonce)

    def with_nonce(self, nonce: bytes) -> "ServerKey":
        return ServerKey(self._secret, nonce)

    def proof_for(self, client_key: bytes) -> Proof:
        """Make a proof that is valid only for the client with this public CURVE key."""
        signature = _signature(self._secret, client_key, self.nonce)
        return Proof(self.public.hex(), self.nonce.hex(), signature.hex())


def proved_key(
    proof: Proof, client_secret: bytes, code: str, trusted: bytes | None = None
) -> bytes | None:
    """Return the server's public key if the proof is valid for this client and code, or None.

    Checking the key against the code is slow, so it is skipped for a key that is already `trusted`.
    """
    try:
        key, nonce, signature = map(bytes.fromhex, (proof.key, proof.nonce, proof.signature))
        if (len(key), len(nonce)) != (KEY_BYTES, NONCE_BYTES):
            return None
        signed = hmac.compare_digest(signature, _signature(client_secret, key, nonce))
    except (ValueError, RuntimeError):  # not hex, or a key that gives no shared secret
        return None
    return key if signed and (key == trusted or code_for(key, nonce) == code) else None


@lru_cache(maxsize=16)
def server_keys(code: str) -> tuple[bytes, bytes]:
    """Return the server's public and secret CURVE keys, which come from the invite's code."""
    secret: bytes = z85.encode(_slow_hash(code.encode(), b"dy73 invite 1"))
    return zmq.curve_public(secret), secret


@lru_cache(maxsize=16)
def code_for(key: bytes, nonce: bytes) -> str:
    return code_from(_slow_hash(key, b"dy73 code " + nonce))


def token_hash(token: str) -> bytes:
    """Return the hash that a token's logins are made from. It never leaves the client."""
    once = hashlib.sha256(f"dy73 login {token}".encode(errors="replace")).hexdigest()
    return hashlib.sha256(once.encode()).digest()


def login_for(token: str, server_key: bytes) -> str:
    """Make a login that is valid on one server only."""
    # Journals before version 4 stored these 63 bits, and the migration makes logins from them.
    secret = int.from_bytes(token_hash(token)[:8]) >> 1
    return hmac.new(secret.to_bytes(8), server_key, "sha256").hexdigest()


def _signature(own_secret: bytes, other_key: bytes, nonce: bytes) -> bytes:
    return hmac.digest(crypto_scalarmult(own_secret, other_key), b"dy73 proof " + nonce, "sha256")


def _slow_hash(secret: bytes, salt: bytes) -> bytes:
    """Hash with scrypt, to make guessing costly. Unlike hashlib, PyNaCl frees the 16 MB used."""
    return scrypt(secret, salt=salt, n=2**14, r=8, p=1, dklen=32)
