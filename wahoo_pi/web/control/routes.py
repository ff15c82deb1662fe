"""Serves the addresses that a phone uses. What is refused here never reaches the game's thread."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import Future
from hmac import compare_digest
from typing import Final, TypeAlias, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from wahoo_pi import screens
from wahoo_pi.config.settings import Settings
from wahoo_pi.records.export import record_lines
from wahoo_pi.records.roster import Roster
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.game import Game
from wahoo_pi.ui.phone import require_offered, require_open
from wahoo_pi.ui.signals import Act, Denial, Denied, Pair, Snapshot, TakeUpGame
from wahoo_pi.web.control import actions, guards, people, saved_games, setup_form
from wahoo_pi.web.control.actions import offer
from wahoo_pi.web.control.backups import Backups
from wahoo_pi.web.control.box import ANSWER_SECONDS, Box, SavedGames
from wahoo_pi.web.control.review import review
from wahoo_pi.web.replies import json_reply, reply
from wahoo_pi.web.shared_state import Limits, SharedState
from wahoo_pi.words.language import Say, say_in

T = TypeVar("T")
Answer: TypeAlias = Callable[[web.Request], Awaitable[web.StreamResponse]]

SLICE_SECONDS: Final = 0.001
"""Long work runs for this long, and then rests as long, so that a press finds Python free."""
FLOOD_SECONDS: Final = 0.05
"""Refusals for asking too fast go out this far apart, however many clients flood."""

_STATUS: Final = {
    "malformed": 400,
    "unpaired": 401,
    "foreign": 403,
    "closed": 403,
    "wrong_code": 403,
    "missing": 404,
    "stale": 409,
    "repeat": 409,
    "too_large": 413,
    "refused": 422,
    "name_taken": 422,
    "too_fast": 429,
    "busy": 503,
}
_GAME: Final = "/page/games/{number:[0-9]{1,9}}"


class Control:
    def __init__(self, box: Box, shared: SharedState, settings: Settings, limits: Limits) -> None:
        self._box, self._shared, self._settings = box, shared, settings
        self._phones = guards.Allowances(limits.phone_rate)
        self._strangers = guards.Allowances(limits.stranger_rate)
        self._run = secrets.token_hex(6)  # Versions start again with the service.
        # One action and one reading run at a time, so a press waits behind two jobs at most.
        self._asking, self._reading = asyncio.Lock(), asyncio.Lock()
        self._slowing = asyncio.Lock()
        self._reviewed: tuple[object, bytes] = (None, b"")

    def add_routes(self, router: web.UrlDispatcher) -> None:
        router.add_get("/page/phone", self._guarded(self._is_paired_now, for_anybody=True))
        router.add_post("/page/pair", self._guarded(self._pair, for_anybody=True))
        router.add_post("/page/act", self._guarded(self._act))
        router.add_get("/page/setup", self._guarded(self._setup))
        router.add_get("/page/standings", self._guarded(self._standings))
        router.add_get("/page/games", self._guarded(self._games))
        router.add_get(_GAME, self._guarded(self._review))
        router.add_get(f"{_GAME}/record", self._guarded(self._record))
        router.add_get("/page/people", self._guarded(self._people))
        backups = Backups(self._box, self._shared, lambda: self._say)
        router.add_get("/page/backup/due", self._guarded(backups.due))
        router.add_get("/page/backup", self._guarded(backups.download), allow_head=False)
        router.add_post("/page/backup", self._guarded(backups.upload))

    def events(self, snapshot: Snapshot | None) -> dict[str, object]:
        """`pairings` changes with the paired phones, so that a forgotten one finds out."""
        if snapshot is None:
            return {}
        pairings = {"pairings": hash(self._box.digests)}
        return {"offer": offer(snapshot, self._state(snapshot.version)) | pairings}

    def _guarded(self, answer: Answer, for_anybody: bool = False) -> Handler:
        async def handler(request: web.Request) -> web.StreamResponse:
            try:
                await self._admit(request, for_anybody)
                return await answer(request)
            except Denied as denied:
                denial, details = denied.denial, denied.details
            response = json_reply(
                {"error": denial.code, "text": self._say(denial.phrase, **details)}
            )
            response.set_status(_STATUS[denial.code])
            return response

        return handler

    async def _admit(self, request: web.Request, for_anybody: bool) -> None:
        """Another site's requests count as a stranger's, so they cannot use up a phone's share."""
        own_page = guards.is_own_page(request)
        phone = self._phone(request) if own_page else None
        if not (self._phones.take(phone) if phone else self._strangers.take(request.remote or "")):
            async with self._slowing:
                if request.transport:  # A client that has hung up delays nobody.
                    await asyncio.sleep(FLOOD_SECONDS)
            raise Denied(Denial.TOO_FAST)
        if not own_page:
            raise Denied(Denial.FOREIGN)
        if not for_anybody:
            if not phone:
                raise Denied(Denial.UNPAIRED)
            require_open(self._snapshot)

    def _phone(self, request: web.Request) -> str | None:
        digest = guards.digest_of(request.cookies.get(guards.COOKIE, ""))
        return digest if digest in self._box.digests else None

    async def _is_paired_now(self, request: web.Request) -> web.Response:
        return json_reply({"paired": bool(self._phone(request))})

    async def _pair(self, request: web.Request) -> web.Response:
        code = actions.read_code(actions.read_object(await guards.read_body(request)))
        require_open(self._snapshot)
        response = json_reply({"paired": True})
        if self._phone(request):
            return response
        link, secret = self._box.link_code, guards.new_secret()
        by_link = link is not None and compare_digest(ascii(code), ascii(link))
        async with self._asking:
            if not by_link and not isinstance(self._snapshot.screen, screens.Address):
                raise Denied(Denial.NO_CODE)
            await _done(self._box.ask(Pair(None if by_link else code, guards.digest_of(secret))))
        guards.give_secret(response, secret)
        return response

    async def _act(self, request: web.Request) -> web.Response:
        fields, snapshot = actions.read_object(await guards.read_body(request)), self._snapshot
        version = self._version(fields.get("state"))
        try:
            action = actions.read_action(fields, self._settings, snapshot)
        except Denied as denied:  # A move may be unknown only because the game has gone on.
            outdated = denied.denial is Denial.NOT_NOW and version != snapshot.version
            raise (Denied(Denial.STALE) if outdated else denied) from None
        act = Act(action, version, self._phone(request) or "", actions.read_seen(fields))
        require_offered(snapshot, act)
        if isinstance(act.action, TakeUpGame):
            await self._require_unfinished(act.action.number)
        async with self._asking:
            return json_reply({"state": self._state(await _done(self._box.ask(act)))})

    async def _require_unfinished(self, number: int) -> None:
        if number not in (await self._counted()).unfinished:
            raise Denied(Denial.NOT_NOW)
        async with self._reading:
            await self._saved_game(number)  # Its summary may be sound and its log damaged.

    async def _setup(self, _: web.Request) -> web.Response:
        return json_reply(setup_form.form(self._settings, self._snapshot))

    async def _people(self, _: web.Request) -> web.Response:
        return json_reply(people.listing(self._roster))

    async def _standings(self, _: web.Request) -> web.Response:
        return json_reply(saved_games.standings(self._say, await self._counted()))

    async def _games(self, request: web.Request) -> web.Response:
        try:
            before = int(request.query["before"]) if "before" in request.query else None
        except ValueError:
            raise Denied(Denial.MALFORMED) from None
        saved = await self._counted()
        numbers, more = saved_games.page(saved, before)
        try:
            started = await asyncio.to_thread(self._box.start_times, numbers)
        except WahooError:
            raise Denied(Denial.UNREADABLE) from None
        rows = saved_games.games(self._say, self._roster, saved, started)
        return json_reply({"games": rows, "more": more})

    async def _review(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])
        async with self._reading:
            game, say, roster = await self._saved_game(number), self._say, self._roster
            if game.setup.dice:  # It has no marbles to chart.
                raise Denied(Denial.NOT_NOW)
            asked = (number, len(game.log), say.language, roster)
            if asked != self._reviewed[0]:
                self._reviewed = asked, await _in_slices(review(say, roster, number, game))
            return reply(self._reviewed[1], "application/json")

    async def _record(self, request: web.Request) -> web.Response:
        number = int(request.match_info["number"])
        async with self._reading:
            game = self._roster.renamed(await self._saved_game(number))
            response = reply(await _in_slices(_record(game)), "text/plain")
        response.headers["Content-Disposition"] = f'attachment; filename="wahoo-{number}.txt"'
        return response

    async def _saved_game(self, number: int) -> Game:
        return await _done(self._box.saved_game(number))

    async def _counted(self) -> SavedGames:
        async with self._reading:
            return await _in_steps(lambda: self._box.update_standings(self._roster))

    def _state(self, version: int) -> str:
        return f"{self._run}.{version}"

    def _version(self, state: object) -> int:
        found = isinstance(state, str) and re.fullmatch(rf"{self._run}\.([0-9]{{1,15}})", state)
        if not found:
            raise Denied(Denial.STALE)
        return int(found[1])

    @property
    def _snapshot(self) -> Snapshot:
        assert self._shared.snapshot, "the service publishes one before it serves"
        return self._shared.snapshot

    @property
    def _say(self) -> Say:
        return say_in(self._snapshot.language)

    @property
    def _roster(self) -> Roster:
        return self._snapshot.chosen.roster


def _record(game: Game) -> Generator[None, None, bytes]:
    lines = []
    for line in record_lines(game):
        lines.append(f"{line}\n")
        yield
    return "".join(lines).encode()


async def _done(future: Future[T]) -> T:
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            return await asyncio.wrap_future(future)
    except TimeoutError:
        raise Denied(Denial.BUSY) from None


async def _in_steps(step: Callable[[], Future[T | None]]) -> T:
    """Do long work on the game's thread in steps, so that a press waits for one at most."""
    while (result := await _done(step())) is None:
        await asyncio.sleep(SLICE_SECONDS)
    return result


async def _in_slices(work: Generator[None, None, bytes]) -> bytes:
    while True:
        rest_at = time.monotonic() + SLICE_SECONDS
        try:
            while time.monotonic() < rest_at:
                next(work)
        except StopIteration as done:
            result: bytes = done.value
            return result
        await asyncio.sleep(SLICE_SECONDS)
