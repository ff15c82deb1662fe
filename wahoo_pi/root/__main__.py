"""Answers the one request on the connection that systemd gives as standard input."""

import logging
import socket
import sys

from wahoo_pi.root.requests import answer

logging.basicConfig(format="%(levelname)s: %(message)s", level=logging.INFO)
with socket.socket(fileno=sys.stdin.fileno()) as connection:
    answer(connection)
