"""A game is its set-up and its log. Each action returns the game that follows."""

from collections.abc import Iterator
from functools import reduce
from typing import Final, NamedTuple

from wahoo_pi.rules import turns
from wahoo_pi.rules.board import BASE, Seat
from wahoo_pi.rules.dice import Dice, after_throw, with_turn, won_by
from wahoo_pi.rules.errors import CannotLeave, WahooError, WhyStay
from wahoo_pi.rules.events import (
    Abandoned,
    Bots,
    Entry,
    Event,
    Fixed,
    Left,
    Log,
    Outcome,
    Played,
    PlayedOn,
    Redone,
    Resumed,
    Roll,
    Rolled,
    RolledOff,
    Seated,
    SeatTaken,
    Setup,
    Started,
    Step,
    Thrown,
    TurnGiven,
    Undone,
    WinnerNamed,
)
from wahoo_pi.rules.house_rules import FACES, Faces
from wahoo_pi.rules.moves import MarbleOptions, Move, Referee, referee_for
from wahoo_pi.rules.position import (
    Marbles,
    Position,
    Side,
    check_position,
    check_seats,
    side_is_home,
    starting_marbles,
    with_color,
)
from wahoo_pi.rules.turns import State

REDO_REACH: Final = 200
"""`redo` looks this many entries back for its undo, so that a long record replays quickly."""


class Game(NamedTuple):
    """A game raises WahooError, with the reason, for an action that the rules do not allow."""

    setup: Setup
    log: Log

    @classmethod
    def start(cls, setup: Setup) -> "Game":
        check_seats(setup.board, setup.rules, setup.playing)
        state = turns.opening(starting_marbles(setup.board, setup.rules, setup.playing))
        if setup.dice:  # Each family has its own way to pick who starts.
            state = state._replace(roll_off=None)
        return cls(setup, Log().then(Entry(Started(), state, 0, setup.bots)))

    @property
    def referee(self) -> Referee:
        return referee_for(self.setup.board, self.setup.rules)

    @property
    def last(self) -> Entry:
        return self.log[-1]

    @property
    def state(self) -> State:
        return self.last.state

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def abandoned(self) -> bool:
        return isinstance(self.last.event, Abandoned)

    @property
    def names(self) -> tuple[str, ...]:
        """Return who sits in each seat now. A name is "" where the color is name enough."""
        return self.names_at(self.last)

    def names_at(self, entry: Entry) -> tuple[str, ...]:
        late = {taken.seat: taken.name or "" for taken in self._newcomers(entry).values()}
        return tuple(late.get(seat, name) for seat, name in enumerate(self.setup.names))

    @property
    def people(self) -> tuple[int | None, ...]:
        """Return the roster's number for each of `names`, or None where there is none."""
        people = dict(enumerate(self.setup.people))
        people |= {taken.seat: taken.person for taken in self._newcomers(self.last).values()}
        return tuple(map(people.get, range(self.setup.board.seats)))

    @property
    def sides_home(self) -> tuple[Side, ...]:
        """Return the sides that came home, in order. The side that was left last is not one."""
        if self.setup.dice:
            return self.state.places[:1]
        board, marbles = self.setup.board, self.position.marbles
        return tuple(side for side in self.state.places if side_is_home(board, marbles, side))

    @property
    def may_play_on(self) -> bool:
        return self.state.over and bool(self.state.racing) and not self.setup.dice

    @property
    def moves(self) -> list[Move]:
        """Return the legal moves for the roll that waits, if one does."""
        roll = self.state.roll
        return self.referee.moves(self.position, roll) if roll else []

    @property
    def may_pass(self) -> bool:
        return self.referee.may_pass(self.position, self.moves)

    @property
    def keyed_seat(self) -> Seat:
        """Return whose marbles the keys mean: the partner's, if the player can only help."""
        moves = self.moves
        return moves[0].seat if moves else self.position.turn

    @property
    def options(self) -> list[MarbleOptions]:
        """Return what each marble of the keyed seat can do with the roll that waits, if any."""
        roll = self.state.roll
        return self.referee.options(self.position.marbles, self.keyed_seat, roll) if roll else []

    def options_of(self, key: int) -> MarbleOptions | None:
        """Return the options of the marble with this key, or None if no marble has it."""
        return next((marble for marble in self.options if key in marble.keys), None)

    @property
    def bot_to_play(self) -> str | None:
        return self.last.bots[self.position.turn]

    @property
    def latest_roll(self) -> Roll | None:
        """Return the roll that waits, or else the last one if nothing has happened since."""
        if self.state.roll:
            return Roll(self.state, self.state.roll, None)
        step = next(self.steps_back(), None)
        if step and isinstance(step.event, Played):
            return Roll(step.before, step.event.face, step.event)
        return None

    def why_again(self, step: Step) -> turns.Again | None:
        """Return why the player of a finished roll has the next roll too, or None if not."""
        before, played = step.before, step.event
        if not (isinstance(played, Played) and step.rolls_again) or step.after.over:
            return None
        face, move = played.face, played.move
        return turns.why_again(self.referee, before.position, before.tries, face, move)

    def finished_rolls(self) -> Iterator[tuple[Step, Played]]:
        """Yield the finished rolls after the opening that are not undone, newest first."""
        return ((step, step.event) for step in self.steps_back() if isinstance(step.event, Played))

    def throws(self) -> Iterator[Thrown]:
        """Yield the rolls of a game of dice and turns that are not undone, newest first."""
        return (step.event for step in self.steps_back() if isinstance(step.event, Thrown))

    def steps_back(self) -> Iterator[Step]:
        """Yield the events of play that are not undone, newest first."""
        at = self.last.last_live
        while at:
            yield self.log.step(at)
            at = self.log[at - 1].last_live

    def next_face(self, drawn: int) -> int:
        """Return the face to roll. An undone face comes back before a newly drawn one."""
        return self.last.queued_faces[0] if self.last.queued_faces else drawn

    def next_faces(self, drawn: Faces) -> Faces:
        """Return the faces to throw. Undone ones come back before newly drawn ones."""
        return self.last.queued_faces[: len(drawn)] or drawn

    def throw(self, faces: Faces) -> "Game":
        """Roll for the seat to play, in a game of dice and turns."""
        dice = self._require_dice()
        if len(faces) != dice.number or not set(faces) <= set(FACES):
            wanted = "one face" if dice.number == 1 else "two faces"
            raise WahooError(f"each roll of this game has {wanted} from 1 to 6")
        if faces != (due := self.next_faces(faces)):
            raise WahooError(f"the undone {' and '.join(map(str, due))} must be rolled first")
        thrown = Thrown(self.position.turn, faces)
        return self._after_rolling(faces, thrown, after_throw(dice, self.state, faces))

    def give_turn(self, seat: Seat) -> "Game":
        self._require_dice()
        self._require_playing(seat)
        return self._then(self._step(TurnGiven(seat), with_turn(self.state, seat)))

    def skip(self) -> "Game":
        """Pass over the seat that would roll next."""
        return self.give_turn(turns.next_seat(*self.position))

    @property
    def may_roll_again(self) -> Seat | None:
        """Return the seat that rolled last, if the turn has left it and can be given back."""
        seat = next((thrown.seat for thrown in self.throws()), None)
        return seat if seat in self.position.playing and seat != self.position.turn else None

    def name_winner(self, seat: Seat) -> "Game":
        self._require_dice()
        self._require_playing(seat)
        return self._then(self._step(WinnerNamed(seat), won_by(self.state, seat)))

    def roll(self, face: int) -> "Game":
        """Roll for the seat to play. A roll that leaves no choice is played at once."""
        self._require_marbles()
        self._require_in_play()
        if self.state.roll:
            raise WahooError(f"the {self.state.roll} that was rolled still waits for a choice")
        if face not in FACES:
            raise WahooError(f"a die shows 1 to 6, not {face}")
        if face != self.next_face(face):
            raise WahooError(f"the undone {self.next_face(face)} must be rolled first")
        return self._after_rolling((face,), *self._spend(face))

    def choose(self, move: Move | None) -> "Game":
        """Spend the waiting roll. None passes, or gives up a roll that a fix left with no move."""
        face, moves = self.state.roll, self.moves
        if face is None:
            raise WahooError("no roll waits for a choice")
        if move is not None and move not in moves:
            raise WahooError(f"that is not a legal move for a {face}")
        if move is None and moves and not self.may_pass:
            raise WahooError("a player with a legal move must move")
        outcome = Outcome.CHOSEN if move else Outcome.PASSED if moves else Outcome.NO_MOVE
        state = turns.after_move(self.referee, self.state, face, move)
        return self._then(self._step(Played(self.position.turn, face, move, outcome), state))

    def fix(self, marbles: Marbles, turn: Seat | None = None, spends_roll: bool = False) -> "Game":
        """Take the table's word for the position. A waiting roll is asked again, unless spent."""
        self._require_marbles()
        board, rules, before = self.setup.board, self.setup.rules, self.state
        position = Position(marbles, before.position.turn if turn is None else turn)
        # The side that ended the game has to come home again, and so end it again.
        earlier = self.sides_home[:-1] if before.over else self.sides_home
        check_position(board, rules, position, len(earlier))
        if position.playing != before.position.playing:
            raise WahooError("a fix cannot change which colors play")
        places = tuple(side for side in earlier if side_is_home(board, marbles, side))
        check_position(board, rules, position, len(places))
        if spends_roll and (roll := self.latest_roll):
            state = State(position)
            if position.turn == roll.position.turn:
                sixes = roll.before.sixes + 1 if roll.face == 6 else 0
                state = State(position, sixes, tries=roll.before.tries)
        elif turn is None:
            state = before._replace(position=position)
        elif turn == before.position.turn:
            state = State(position, before.sixes, roll=before.roll, tries=before.tries)
        else:
            state = State(position, roll=before.roll)
        state = turns.after_fix(self.referee, state._replace(places=places))
        return self._then(self._step(Fixed(marbles, turn, spends_roll), state))

    def leave(self, seat: Seat) -> "Game":
        """Take a color off the board."""
        state = self.state
        if state.over:
            raise CannotLeave("this game is over", why=WhyStay.GAME_OVER)
        self._require_playing(seat)
        if self.setup.rules.partners:
            raise CannotLeave("nobody can leave a team game", why=WhyStay.IN_A_TEAM)
        if seat not in state.racing:
            raise CannotLeave("a color that is home cannot leave", why=WhyStay.ALREADY_HOME)
        if len(state.racing) < 3:
            raise CannotLeave("a game needs at least two colors", why=WhyStay.TOO_FEW_COLORS)
        marbles = with_color(self.position.marbles, seat, ())
        return self._then(self._step(Left(seat), turns.with_colors(state, marbles)))

    def take_seat(
        self, seat: Seat, bot: str | None = None, name: str | None = None, person: int | None = None
    ) -> "Game":
        """Give a seat to a bot or a person. An empty seat's color joins, with all in base."""
        board, state = self.setup.board, self.state
        if bot:
            self._require_marbles()
        if seat not in range(board.seats):
            raise WahooError(f"this board has no seat {seat + 1}")
        if seat not in self.position.playing:
            self._require_in_play()
            marbles = with_color(self.position.marbles, seat, (BASE,) * board.marbles)
            state = turns.with_colors(state, marbles)
            check_seats(board, self.setup.rules, state.position.playing)
        entry = self._step(SeatTaken(seat, bot, name, person), state)
        if name is not None:
            others = (at for at, taken in self._newcomers(entry).items() if taken.seat != seat)
            entry = entry._replace(newcomers=(*others, len(self.log)))
        return self._then(entry._replace(bots=_with_bot(entry.bots, seat, bot)))

    def seat_for_good(self, seat: Seat, bot: str | None) -> "Game":
        """Change a seat's player as format 1 did, so that undo does not take it back."""
        self._require_marbles()
        self._require_playing(seat)
        bots = _with_bot(self.last.bots, seat, bot)
        return self._then(self.last._replace(event=Seated(seat, bot), bots=bots))

    def play_on(self) -> "Game":
        """Go on after a win, to play for the next place."""
        if not self.may_play_on:
            raise WahooError("there is no place left to play for")
        state = turns.playing_on(self.state)
        return self._then(self._step(PlayedOn(), state))

    def abandon(self) -> "Game":
        self._require_in_play()
        return self._then(self.last._replace(event=Abandoned()))

    def resume(self) -> "Game":
        """Take back `abandon`."""
        if not self.abandoned:
            raise WahooError("this game was not abandoned")
        return Game(self.setup, self.log.then(self.last._replace(event=Resumed())))

    def undoable(self) -> Iterator[Step]:
        """Yield what each undo in turn would take back: any step but an unfinished roll.

        From the family's own die, any face that was entered can be taken back too.
        """
        for step in self.steps_back():
            if self.setup.own_die or not isinstance(step.event, Rolled | RolledOff):
                yield step

    def undo(self, steps: int = 1) -> "Game":
        """Take back `steps` of `undoable`. The electronic die's faces will come again."""
        counted = (step for n, step in enumerate(self.undoable(), start=1) if n == steps)
        oldest = next(counted, None)
        if oldest is None:
            raise WahooError("there is nothing to undo" if steps == 1 else "too many undos")
        faces: list[int] = []
        bots = self.last.bots
        for step in self.steps_back():
            if step.at < oldest.at:
                break
            if not self.setup.own_die:
                faces += reversed(step.faces_rolled)
            if isinstance(step.event, SeatTaken):
                seat = step.event.seat
                bots = _with_bot(bots, seat, self.log[step.at - 1].bots[seat])
        before = self.log[oldest.at - 1]
        queued_faces = (*reversed(faces), *self.last.queued_faces)
        # A face of the family's die that is taken back may never have been rolled.
        tally = before.tally if self.setup.own_die else self.last.tally
        return self._then(
            before._replace(event=Undone(steps), bots=bots, queued_faces=queued_faces, tally=tally)
        )

    def redoable(self) -> int | None:
        """Return the index of the undo that `redo` would take back, if nothing was done since."""
        redone = 0
        for at in reversed(range(len(self.log))[-REDO_REACH:]):
            match self.log[at].event:
                case Undone() if not redone:
                    return at
                case Undone():
                    redone -= 1
                case Redone():
                    redone += 1
                case Abandoned() | Resumed():
                    pass
                case _:
                    break
        return None

    def redo(self) -> "Game":
        at = self.redoable()
        if at is None:
            raise WahooError("there is nothing to redo")
        return self._then(self.log[at - 1]._replace(event=Redone()))

    def _newcomers(self, entry: Entry) -> dict[int, SeatTaken]:
        events = ((at, self.log[at].event) for at in entry.newcomers)
        return {at: event for at, event in events if isinstance(event, SeatTaken)}

    def _spend(self, face: int) -> tuple[Event, State]:
        referee, state = self.referee, self.state
        marbles, seat = position = state.position
        if state.roll_off:
            return RolledOff(seat, face), turns.after_roll_off(marbles, state.roll_off, face)
        if turns.is_third_six(referee, state.sixes, face):
            penalty = turns.third_six_penalty(referee, position)
            played = Played(seat, face, penalty, Outcome.THIRD_SIX)
            return played, turns.after_third_six(referee, state)
        moves = referee.moves(position, face)
        if len(moves) > 1 or referee.may_pass(position, moves):
            return Rolled(seat, face), state._replace(roll=face)
        move = moves[0] if moves else None
        played = Played(seat, face, move, Outcome.FORCED if move else Outcome.NO_MOVE)
        return played, turns.after_move(referee, state, face, move)

    def _after_rolling(self, faces: Faces, event: Event, state: State) -> "Game":
        """New faces are tallied. Undone ones were tallied before, and only leave the queue."""
        entry = self._step(event, state)
        if entry.queued_faces:
            return self._then(entry._replace(queued_faces=entry.queued_faces[len(faces) :]))
        return self._then(entry._replace(tally=reduce(tallied, faces, entry.tally)))

    def _step(self, event: Event, state: State) -> Entry:
        return self.last._replace(event=event, state=state, last_live=len(self.log))

    def _then(self, entry: Entry) -> "Game":
        if self.abandoned:
            raise WahooError("this game was abandoned")
        return Game(self.setup, self.log.then(entry))

    def _require_in_play(self) -> None:
        if self.state.over:
            raise WahooError("this game is over")

    def _require_marbles(self) -> None:
        if self.setup.dice:
            raise WahooError("a game of dice and turns follows no marbles, and has no bots")

    def _require_dice(self) -> Dice:
        if not self.setup.dice:
            raise WahooError("that needs a game of dice and turns", 'add "dice: 1" to the set-up')
        self._require_in_play()
        return self.setup.dice

    def _require_playing(self, seat: Seat) -> None:
        if seat not in self.position.playing:
            raise WahooError(f"seat {seat + 1} is not playing")


def _with_bot(bots: Bots, seat: Seat, bot: str | None) -> Bots:
    return (*bots[:seat], bot, *bots[seat + 1 :])


def tallied(tally: tuple[int, ...], face: int) -> tuple[int, ...]:
    return tuple(count + (each == face) for each, count in zip(FACES, tally, strict=True))
