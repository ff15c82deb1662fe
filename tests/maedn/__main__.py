"""Plays random games here and in OpenSpiel's `maedn` side by side. Needs the `bench` extra.

Every roll must find the same player and the same moves, and every game the same winner.
"""

import sys
from dataclasses import replace
from random import Random

import pyspiel

from wahoo_pi.bots.match import seating
from wahoo_pi.rules.board import BASE, BOARDS
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.notation import write_position
from wahoo_pi.rules.position import Position, all_in_base
from wahoo_pi.rules.turns import State, after_move

GAMES = 300
BOARD = BOARDS["mensch"]
# OpenSpiel begins with every marble in base, where the boxed game has one out.
REFEREE = Referee(BOARD, replace(PRESETS["mensch"], start_out=False))
# OpenSpiel numbers a move by the place that it starts from, after these two.
NO_MOVE, COME_OUT, FROM_START = 0, 1, 2


def action_of(move) -> int:
    return COME_OUT if move.origin == BASE else FROM_START + move.origin


def rolls_of_a_game(players: int, rng: Random) -> int:
    seats = seating(BOARD, players)
    theirs = pyspiel.load_game("maedn", {"players": players}).new_initial_state()
    ours, rolls = State(Position(all_in_base(BOARD, seats), 0)), 0
    while not ours.over:
        face, rolls = rng.randint(1, 6), rolls + 1
        theirs.apply_action(face - 1)
        moves = {action_of(move): move for move in REFEREE.moves(ours.position, face)}
        here = ours.position.turn, sorted(moves) or [NO_MOVE]
        there = seats[theirs.current_player()], theirs.legal_actions()
        if here != there:
            position = write_position(BOARD, ours.position)
            sys.exit(f"{position}, a {face}: seat and actions are {here} here, {there} in maedn")
        action = rng.choice(here[1])
        theirs.apply_action(action)
        ours = after_move(REFEREE, ours, face, moves.get(action))
    won = tuple(seat for seat, score in zip(seats, theirs.returns(), strict=True) if score > 0)
    if won != ours.winners:
        sys.exit(f"the winner is {ours.winners} here, {won} in maedn")
    return rolls


if __name__ == "__main__":
    for players in (2, 3, 4):
        rng = Random(players)
        rolls = sum(rolls_of_a_game(players, rng) for _ in range(GAMES))
        print(f"{players} players: all {rolls:,} rolls of {GAMES} games agree")
