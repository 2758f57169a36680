"""How a server proves that it made the invite, and the login that is good on that server alone.

Everyone who has an invite's code can make the CURVE key that goes with it, so CURVE cannot tell
the server from a friend who poses as it. The server therefore has a long-term key as well, and the
code is that key's fingerprint. docs/protocol.md has every formula.
"""

import hashlib
import hmac
from functools import lru_cache

from nacl.bindings import crypto_scalarmult, crypto_scalarmult_base

from dy73.invite import code_from, slow_hash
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
        """A proof that convinces only the client whose public CURVE key this is."""
        signature = _signature(self._secret, client_key, self.nonce)
        return Proof(self.public.hex(), self.nonce.hex(), signature.hex())


def proved_key(
    proof: Proof, client_secret: bytes, code: str, trusted: bytes | None = None
) -> bytes | None:
    """The server's public key, or None unless the proof holds for this client and this code.

    A key that is `trusted` has been held against a code before, which is the slow part.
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
def code_for(key: bytes, nonce: bytes) -> str:
    return code_from(slow_hash(key, b"dy73 code " + nonce))


def token_hash(token: str) -> bytes:
    """What a token's logins are made from. It never leaves the client."""
    once = hashlib.sha256(f"dy73 login {token}".encode(errors="replace")).hexdigest()
    return hashlib.sha256(once.encode()).digest()


def login_for(token: str, server_key: bytes) -> str:
    """The 63 bits are what journals before version 4 hold, so their players keep their seats."""
    secret = int.from_bytes(token_hash(token)[:8]) >> 1
    return hmac.new(secret.to_bytes(8), server_key, "sha256").hexdigest()


def _signature(own_secret: bytes, other_key: bytes, nonce: bytes) -> bytes:
    return hmac.digest(crypto_scalarmult(own_secret, other_key), b"dy73 proof " + nonce, "sha256")
