"""A request to root is one short line, and its answer is one JSON object.

Either may carry one open file or socket, so no request has to name a path.
"""

import json
import os
import socket
from typing import Any, Final, NamedTuple

MAX_BYTES: Final = 1024


class Message(NamedTuple):
    body: Any
    file: int | None = None
    """Whoever receives this descriptor must close it."""


def ask(path: str, line: str, file: int | None = None) -> Message:
    """Wait for root's answer, which may take a minute. Raise OSError for a failure or no answer."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as connection:
        connection.connect(path)
        send(connection, Message(line, file))
        answer = receive(connection)
    if "errno" in answer.body:
        raise OSError(answer.body["errno"], os.strerror(answer.body["errno"]))
    return answer


def send(connection: socket.socket, message: Message) -> None:
    files = [] if message.file is None else [message.file]
    socket.send_fds(connection, [json.dumps(message.body).encode()], files)


def receive(connection: socket.socket) -> Message:
    data, files, _, _ = socket.recv_fds(connection, MAX_BYTES, 1)
    try:
        return Message(json.loads(data), files[0] if files else None)
    except (ValueError, RecursionError):
        raise OSError("the other side hung up, or sent no message") from None
