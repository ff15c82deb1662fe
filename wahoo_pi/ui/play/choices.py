"""Makes the screens for a roll that waits: which marble, which way, and which one was moved."""

from collections.abc import Sequence

from wahoo_pi.rules.board import BASE, CENTER, KEY_COUNT, Board
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import MarbleOptions, Move, MoveKind, kind_of
from wahoo_pi.screens import Candidate, Choose, Dot, Mark
from wahoo_pi.ui import maps
from wahoo_pi.words.marble_options import describe
from wahoo_pi.words.narration import brief_place, player
from wahoo_pi.words.vocabulary import Words

_MARKS = {
    MoveKind.OUT: Mark.OUT,
    MoveKind.INTO_CENTER: Mark.CENTER,
    MoveKind.OUT_OF_CENTER: Mark.LEAVE,
    MoveKind.INTO_HOME: Mark.HOME,
    MoveKind.WITHIN_HOME: Mark.HOME,
}


def movable(game: Game) -> list[MarbleOptions]:
    return [marble for marble in game.options if marble.moves]


def question(words: Words, game: Game) -> Choose:
    """Asks which marble to move. Each key stands beside its marble."""
    return pointing(words, game, None, _asking(words, game, words.say("which marble?")))


def which_was_moved(words: Words, game: Game) -> Choose:
    """Asks which marble was moved already. Each key stands where its marble would be now.

    The holes that they left stay empty, or a marble there would seem to own its neighbor's key.
    """
    seat, marbles = game.keyed_seat, movable(game)
    lines = [words.say("which did you move?"), *_passing(words, game)]
    landings = (
        Dot(seat, move.to, hollow=True, key=marble.keys[0])
        for marble in marbles
        for move in marble.moves
    )
    shown, left = maps.choice(game, ()), {marble.place for marble in marbles} - {BASE}
    staying = (dot for dot in shown.dots if dot.place not in left)
    return pointing(words, game, None, lines)._replace(
        map=shown._replace(dots=(*staying, *landings)),
        candidates=tuple(Candidate(each.keys, _landings(words, each.moves)) for each in marbles),
        landings=True,
    )


def which_way(words: Words, game: Game, moves: Sequence[Move], page: int, moved: bool) -> Choose:
    """Asks where one marble goes. Each key stands for a way, and ROLL leads to any further ones."""
    say, seat = words.say, game.keyed_seat
    ways = tuple(moves[page * KEY_COUNT :][:KEY_COUNT])
    lines = _asking(words, game, say("where did it go?") if moved else say("which way?"))
    if moves[KEY_COUNT:]:
        lines[1:] = [say("ROLL: more")]
    keys = {move: key for key, move in enumerate(ways, 1)}
    holes = (Dot(seat, move.to, hollow=True, key=keys.get(move)) for move in moves)
    shown = maps.choice(game, ())
    return pointing(words, game, None, lines)._replace(
        keys=tuple(_mark(words.board, [move]) for move in ways),
        map=shown._replace(dots=(*shown.dots, *holes)),
        candidates=tuple(Candidate((keys[move],), _landings(words, [move])) for move in ways),
        landings=True,
        ways=ways,
    )


def about_key(words: Words, game: Game, key: int) -> Choose:
    """Names the rule that stops a key. The keys that can be pressed stay lit."""
    say, marble = words.say, game.options_of(key)
    if marble is None:
        return pointing(words, game, None, [say("no marble {key}", key=key)])
    (stays,) = describe(words, marble, game.keyed_seat, game.position.turn)
    return pointing(words, game, key, [say("can't move"), stays.text])


def advising(words: Words, game: Game, asked: Choose, move: Move | None, reason: str) -> Choose:
    """Turns a question into a hint: one key is lit, and the map shows its move alone."""
    if move is None:
        return asked._replace(lines=(reason, *_passing(words, game)))
    if asked.ways:
        key = asked.ways.index(move) + 1
    else:
        key = next(marble.keys[0] for marble in game.options if move in marble.moves)
    shown = maps.choice(game, () if asked.ways else (key,))
    shown = shown._replace(trail=maps.trail_of(game, move, asked.face))
    return asked._replace(lines=(words.say("try {key}", key=key), reason), pointed=key, map=shown)


def pointing(words: Words, game: Game, key: int | None, lines: Sequence[str]) -> Choose:
    """Shows the marbles with their keys. If `lines` are about one key, its marble has an arrow."""
    face, seat, marbles = game.state.roll, game.keyed_seat, movable(game)
    assert face
    marks = tuple(_mark(words.board, marble.moves) for marble in game.options for _ in marble.keys)
    candidates = tuple(Candidate(m.keys, brief_place(words, seat, m.place)) for m in marbles)
    shown = maps.choice(game, [marble.keys[0] for marble in marbles])
    dots = tuple(dot._replace(pointed=n == key) for n, dot in enumerate(shown.dots, 1))
    who = player(words, game, game.position.turn)
    return Choose(face, who, tuple(lines), marks, key, shown._replace(dots=dots), candidates)


def _asking(words: Words, game: Game, asked: str) -> list[str]:
    """A player who helps a partner is told whose marbles the keys mean, in place of `asked`."""
    if (seat := game.keyed_seat) != game.position.turn:
        asked = words.say("move {color}", color=words.color(seat))
    return [asked, *_passing(words, game)]


def _passing(words: Words, game: Game) -> list[str]:
    return [words.say("pass: MENU, 4")] if game.may_pass else []


def _landings(words: Words, moves: Sequence[Move]) -> str:
    """Says where a marble may land, or only counts the ways if they would not fit one row."""
    first, *others = (brief_place(words, move.seat, move.to) for move in moves)
    if not others:
        return first
    if len(moves) == 2 and moves[1].to == CENTER:
        return f"{first}/{others[0]}"
    return words.say("{count} ways", count=len(moves))


def _mark(board: Board, moves: Sequence[Move]) -> Mark | None:
    if len(moves) != 1:
        return Mark.WAYS if moves else None
    move = moves[0]
    if move.bumps is not None:
        return Mark.BUMP
    return _MARKS.get(kind_of(board, move), Mark.MOVE)
