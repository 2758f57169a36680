"""The least time that a move can take on this machine: CURVE, one commit and two sends.

Run as a program, this file is a server that does only that, with no game.
"""

import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import zmq

from dy73.proof import server_keys

CODE = "0000-0000-0000"
MOVES = 9000


def to_waiting_room(folder: Path) -> list[float]:
    """The seconds from each send until both of two plain sockets have the answer."""
    command = [sys.executable, __file__, str(folder / "floor.sqlite3")]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        zmq.Context() as zero,
    ):
        assert server.stdout is not None
        port, pair, found = server.stdout.readline().strip(), [], []
        for _ in range(2):
            pair.append(socket := zero.socket(zmq.DEALER))
            socket.curve_serverkey = server_keys(CODE)[0]
            socket.curve_publickey, socket.curve_secretkey = zmq.curve_keypair()
            socket.connect(f"tcp://127.0.0.1:{port}")
            socket.send(b"hello")
        for move in range(MOVES):
            began = time.perf_counter()
            pair[move % 2].send(b"move")
            for socket in pair:
                socket.recv()
            found.append(time.perf_counter() - began)
        server.kill()
        zero.destroy(linger=0)
    return found[MOVES // 3 :]


def serve(path: str) -> None:
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    db.execute("CREATE TABLE IF NOT EXISTS moves (action BLOB)")
    socket = zmq.Context().socket(zmq.ROUTER)
    socket.curve_server, socket.curve_secretkey = True, server_keys(CODE)[1]
    print(socket.bind_to_random_port("tcp://127.0.0.1"), flush=True)
    peers = set()
    while True:
        peer, body = socket.recv(), socket.recv()
        peers.add(peer)
        if body == b"move":
            db.execute("INSERT INTO moves VALUES (?)", (body,))
            while len(peers) < 2:  # the other's hello is still on its way
                peers.add(socket.recv_multipart()[0])
            for each in peers:
                socket.send(each, 2)
                socket.send(body)


if __name__ == "__main__":
    serve(sys.argv[1])
