"""Has ZeroMQ label every message with the CURVE key of the client that sent it."""

import threading

import zmq

ZAP_ADDRESS = "inproc://zeromq.zap.01"  # where ZeroMQ asks about each client, by RFC 27


def report_client_keys(context: zmq.Context[zmq.Socket[bytes]]) -> None:
    """Start labelling, until the context ends. Call this before binding any of its sockets."""
    questions = context.socket(zmq.REP)
    questions.linger = 0
    questions.bind(ZAP_ADDRESS)
    threading.Thread(target=_admit_all, args=(questions,), name="dy73-zap", daemon=True).start()


def sender_key(frame: zmq.Frame) -> bytes:
    return bytes.fromhex(str(frame.get("User-Id")))


def _admit_all(questions: zmq.Socket[bytes]) -> None:
    """Accept every client, with its key as its user id. Only those with the invite get this far."""
    try:
        while True:
            version, number, *_, key = questions.recv_multipart()
            questions.send_multipart([version, number, b"200", b"", key.hex().encode(), b""])
    except zmq.ContextTerminated:
        questions.close()
