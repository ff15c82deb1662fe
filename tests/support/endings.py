"""A search of every position of a small board for one from which the game cannot end."""

from collections import defaultdict
from itertools import combinations_with_replacement, product

from wahoo_pi.rules import turns
from wahoo_pi.rules.board import BASE, CENTER
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.position import Position, winners


def endless_states(referee, playing):
    """The states from which no run of the die ends the game, if the players choose against it.

    A state is settled once some face leads to settled states, whichever move or pass is chosen.
    """
    states = list(_every_state(referee, playing))
    open_choices, leads_here, found = {}, defaultdict(list), ["won"]
    for state, face in product(states, FACES):
        outcomes = _outcomes(referee, state, face)
        open_choices[state, face] = len(outcomes)
        for outcome in outcomes:
            leads_here[outcome].append((state, face))
    endless = set(states)
    while found:
        for state, face in leads_here.pop(found.pop(), ()):
            open_choices[state, face] -= 1
            if not open_choices[state, face] and state in endless:
                endless.remove(state)
                found.append(state)
    return endless


def _outcomes(referee, state, face):
    position, sixes, tries = state
    if turns.is_third_six(referee, sixes, face):
        return {(turns.after_third_six(referee, turns.State(position)).position, 0, 0)}
    moves = referee.moves(position, face)
    choices = moves + [None] * (not moves or referee.may_pass(position, moves))
    counted = referee.rules.three_sixes != "none"
    steps = (turns.step(referee, position, sixes, tries, face, move) for move in choices)
    return {"won" if side else (after, run * counted, used) for after, run, used, side in steps}


def _every_state(referee, playing):
    board, rules = referee.board, referee.rules
    places = range(board.home[-1], (CENTER if rules.shortcut else BASE) - 1, -1)
    every_sixes = range(1 if rules.three_sixes == "none" else 3)
    every_tries = range(3 if rules.three_tries else 1)
    colors = list(combinations_with_replacement(places, board.marbles))
    for marbles in product(*(colors if seat in playing else [()] for seat in range(board.seats))):
        holes = [_hole(board, seat, p) for seat in playing for p in marbles[seat] if p != BASE]
        if len(set(holes)) == len(holes) and not winners(board, rules, marbles):
            for turn, sixes, tries in product(playing, every_sixes, every_tries):
                yield Position(marbles, turn), sixes, tries


def _hole(board, seat, place):
    if place in board.home:
        return seat, place
    return CENTER if place == CENTER else board.hole(seat, place)
