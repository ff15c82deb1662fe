"""Short games with named people in them, for tests of a family's history."""

import random

from tests.support.games import game_at, played_on
from wahoo_pi.records.roster import read_roster, write_roster
from wahoo_pi.records.standings import Period
from wahoo_pi.rules.game import Game
from wahoo_pi.storage.read_only import all_games
from wahoo_pi.storage.restore import check_backup
from wahoo_pi.ui.signals import BackupOffered


def roster_of(store):
    return read_roster(store.remembered().get("roster"))


def change_roster(store, change):
    store.remember(store.remembered() | {"roster": write_roster(change(roster_of(store)))})


def begun(store, names, seed=0, events=4, dice=None):
    """Seat these people, adding those who are new, and play a few rolls."""
    for name in names:
        change_roster(store, lambda roster, name=name: roster.add(name))
    people = [roster_of(store).called(name) for name in names]
    empty = 4 - len(names)
    game = game_at(
        "/".join(["3,b,b,b"] * len(names) + ["-"] * empty) + " 1",
        names=(*(person.name for person in people), *[""] * empty),
        people=(*(person.number for person in people), *[None] * empty),
    )
    if dice:
        game = Game.start(game.setup._replace(dice=dice))
    store.begin(game)
    rng = random.Random(seed)
    for _ in range(events):
        faces = dice and tuple(rng.choices(range(1, 7), k=dice.number))
        game = game.throw(faces) if dice else played_on(game, rng)
    store.save(game)
    return game


def won_by(game, seat):
    """Go on to a win by that seat."""
    if game.setup.dice:
        return game.name_winner(seat)
    while game.state.roll:
        game = game.choose(game.moves[0] if game.moves else None)
    colors = ["b,b,b,b" if marbles else "-" for marbles in game.position.marbles]
    colors[seat] = "h4,h3,h2,54"
    return game.fix(*game_at(f"{'/'.join(colors)} {seat + 1}").position).roll(1)


def play(store, *names, seed=0, events=4):
    """Play a whole game, which the first of the people wins."""
    store.save(game := won_by(begun(store, names, seed, events), 0))
    return game


def offer(family, backup):
    """Offer the box a backup, as a phone or the card does."""
    family.rig.hardware.inbox.post(BackupOffered(check_backup(family.rig.store, backup)))
    family.rig.wait(1)
    family.look()
    return family


def wins(folder, period=Period.EVER):
    """Return each person's wins and finished games, by their name."""
    ranked = all_games(folder).standings().ranked(period)
    return {player.name: (score.wins, score.finished) for player, score in ranked if score.finished}
