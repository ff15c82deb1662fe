"""The few things that the game cannot do for itself, since it has no rights and no network.

systemd starts `python -m wahoo_pi.root` as root for each request on wahoo-pi-root.socket.
"""
