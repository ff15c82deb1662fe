"""Sends a backup to a phone, or takes one. The long work has a thread that rests between games."""

import asyncio
import tempfile
import time
from collections.abc import Callable
from typing import IO, Final

from aiohttp import web

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.signals import Denial, Denied
from wahoo_pi.web.control.box import Box, Progress
from wahoo_pi.web.replies import json_reply
from wahoo_pi.web.shared_state import SharedState
from wahoo_pi.words.language import Say

CHUNK_BYTES: Final = 65_536
STALL_SECONDS: Final = 15.0
"""A transfer that makes no progress for this long is given up."""
REST: Final = 3
"""After each game the thread sleeps this many times as long as it worked. So on any Pi, a press
mostly finds Python free."""
LONGEST_REST_SECONDS: Final = 0.1
_ZIP: Final = "application/zip"


class Backups:
    def __init__(self, box: Box, shared: SharedState, say: Callable[[], Say]) -> None:
        self._box, self._shared, self._say = box, shared, say
        self._one_at_a_time = asyncio.Lock()

    async def due(self, _: web.Request) -> web.Response:
        """Say how many games are in no backup, and how large a backup may be sent."""
        say = self._say()
        try:
            async with self._one_at_a_time:  # A download that has just ended may not count yet.
                count = await asyncio.to_thread(self._box.games_in_no_backup)
        except WahooError:
            raise Denied(Denial.UNREADABLE) from None
        some = say("Games that are in no backup yet: {count}", count=count)
        too_large = self._too_large()
        return json_reply(
            {
                "games": count,
                "text": some if count else say("Every game is in a backup."),
                "maxBytes": self._box.max_backup_bytes,
                "tooLarge": say(too_large.denial.phrase, **too_large.details),
            }
        )

    async def download(self, request: web.Request) -> web.StreamResponse:
        """Send a backup. Its games count as backed up only once its last byte has gone."""
        async with self._one_at_a_time:
            with tempfile.TemporaryFile() as file:
                try:
                    mark = await asyncio.to_thread(self._box.write_backup, file, self._resting())
                except (WahooError, OSError):
                    raise Denied(Denial.UNREADABLE) from None
                name = f"wahoo-backup-{time.strftime('%Y-%m-%d')}.zip"
                response = web.StreamResponse(
                    headers={"Content-Disposition": f'attachment; filename="{name}"'}
                )
                response.content_type, response.content_length = _ZIP, file.tell()
                if await _send(request, response, file):
                    await asyncio.to_thread(mark)
                return response

    async def upload(self, request: web.Request) -> web.Response:
        """Check a backup and have the box ask about it. Its length is judged before it is read."""
        length, say = request.content_length, self._say()
        if length is None or length > self._box.max_backup_bytes:
            raise self._too_large()
        if request.content_type != _ZIP:  # No form on another site can send this type.
            raise Denied(Denial.MALFORMED)
        async with self._one_at_a_time:
            with tempfile.TemporaryFile() as file:
                await _receive(request, file)
                try:
                    adds = await asyncio.to_thread(self._box.offer_backup, file, self._resting())
                except Denied:
                    raise
                except WahooError:
                    raise Denied(Denial.UNREADABLE) from None
        if not adds:
            return json_reply({"text": say("The box already has all that is in this backup.")})
        return json_reply({"asked": True})

    def _too_large(self) -> Denied:
        return Denied(Denial.BACKUP_TOO_LARGE, megabytes=self._box.max_backup_bytes // 1_000_000)

    def _resting(self) -> Progress:
        worked_from = time.monotonic()

        def rest(_done: int, _total: int) -> None:
            nonlocal worked_from
            if self._shared.closed:  # The page cannot stop until this thread has.
                raise Denied(Denial.BUSY)
            time.sleep(min(REST * (time.monotonic() - worked_from), LONGEST_REST_SECONDS))
            worked_from = time.monotonic()

        return rest


async def _send(request: web.Request, response: web.StreamResponse, file: IO[bytes]) -> bool:
    """Return whether the phone took the whole file."""
    file.seek(0)
    try:
        await response.prepare(request)
        while chunk := file.read(CHUNK_BYTES):
            async with asyncio.timeout(STALL_SECONDS):
                await response.write(chunk)
                await request.writer.drain()
    except OSError:
        if request.transport:
            request.transport.abort()
        return False
    return request.transport is not None


async def _receive(request: web.Request, file: IO[bytes]) -> None:
    try:
        while chunk := await asyncio.wait_for(request.content.read(CHUNK_BYTES), STALL_SECONDS):
            file.write(chunk)
    except OSError:  # The upload stalled or was cut off, or there is no room for it.
        raise Denied(Denial.BUSY) from None
    file.seek(0)
