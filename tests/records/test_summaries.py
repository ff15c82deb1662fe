import random
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.eventful import anything_at_all, eventful_games
from tests.support.folders import games_in, opened
from tests.support.games import game_at, new_setup, random_game, setups
from wahoo_pi.records.highlights import highlights
from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Note, Period, Standings, order_of
from wahoo_pi.records.summary import summarize
from wahoo_pi.rules import events
from wahoo_pi.rules.board import BASE
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.storage.read_only import all_games

NAMES = ("Ana", "Bo", "Ana", "", "Zé", "")


def live_events(game):
    """Undo and redo worked out afresh, from the events alone."""
    live, undone = [], []
    for entry in game.log:
        match event := entry.event:
            case events.Undone(steps):
                undone.append(list(live))
                while steps:
                    unfinished = isinstance(live.pop(), events.Rolled | events.RolledOff)
                    steps -= game.setup.own_die or not unfinished
            case events.Redone():
                live = undone.pop()
            case events.Started() | events.Abandoned() | events.Resumed() | events.Seated():
                pass
            case _:
                live.append(event)
    return live


def counted_by_hand(games, renamed):
    figures = Counter()
    for game in games:
        if {p for entry in game.log for color in entry.state.position.marbles for p in color} == {
            BASE
        }:
            continue
        live, names, seats = live_events(game), list(game.setup.names), set(game.setup.playing)
        for taken in (event for event in live if isinstance(event, events.SeatTaken)):
            seats.add(taken.seat)
            names[taken.seat] = names[taken.seat] if taken.name is None else taken.name
        who = {
            seat: game.last.bots[seat] or renamed.get(names[seat], names[seat]) or color
            for seat, color in enumerate(game.setup.colors)
        }
        figures.update((name, "games") for name in {who[seat] for seat in seats})
        figures.update((name, "wins") for name in {who[seat] for seat in game.state.winners})
        for event in live:
            if isinstance(event, events.Played) and event.move and event.move.bumps is not None:
                figures.update([(who[event.seat], "bumps"), (who[event.move.bumps], "bumped")])
    return figures


def figures_of(standings):
    rows, fields = standings.ranked(Period.EVER), ("games", "wins", "bumps", "bumped")
    return +Counter({(p.name, key): getattr(score, key) for p, score in rows for key in fields})


@pytest.mark.slow
@settings(max_examples=20)
@given(st.lists(setups(), min_size=1, max_size=3), st.integers(0, 9999))
def test_the_box_and_the_commands_agree_with_a_count_from_the_logs(tables, seed):
    rng, roster = random.Random(seed), Roster().joined_by(["Ana", "Bo", "Zé"])
    with tempfile.TemporaryDirectory() as name, opened(folder := Path(name)) as store:
        for setup in tables:
            setup = setup._replace(names=NAMES[: setup.board.seats], own_die=rng.random() < 0.3)
            first, *later = eventful_games(setup, rng.random(), 150, anything_at_all)
            store.begin(first)
            for game in (game for game in later if rng.random() < 0.3):
                store.save(game)
                store.counted(roster)
            roster = roster.rename(1, renamed := f"Ana {rng.randrange(9)}")
        while (counted := store.counted(roster)).standings is None:
            pass
        expected = counted_by_hand(games_in(folder), {"Ana": renamed})
        assert figures_of(counted.standings) == expected
        assert figures_of(all_games(folder)._replace(roster=roster).standings()) == expected


@settings(max_examples=15)
@given(setups(), st.integers(0, 999))
def test_a_summary_kept_up_entry_by_entry_equals_one_made_afresh(setup, seed):
    summary = None
    for game in eventful_games(setup, seed, 80, anything_at_all):
        assert (summary := summarize(game, summary)) == summarize(game)


def won_by(seat, **setup):
    colors = ["9,b,b,b"] * 4
    colors[seat] = "h4,h3,h2,54"
    return summarize(game_at(f"{'/'.join(colors)} {seat + 1}", **setup).roll(1))


def scores(summaries, timeline=(), period=Period.EVER):
    order = order_of(range(1, len(summaries) + 1), timeline)
    standings = Standings(dict(enumerate(summaries, 1)), order, Roster())
    return {player.name: score for player, score in standings.ranked(period)}


def test_three_robots_or_one_person_at_two_seats_count_a_game_once():
    robots = scores([won_by(1, bots=(None, "expert", "expert", "expert"))])["expert"]
    ana = scores([won_by(2, names=NAMES[:4])])["Ana"]
    assert robots[:3] == ana[:3] == (1, 1, 1)


def test_only_a_lost_game_breaks_a_streak():
    unfinished = summarize(game_at("9/9/9/9 1"))
    red = scores([won_by(0), unfinished, won_by(0), won_by(1), won_by(0)])["red"]
    assert (red.games, red.finished, red.wins, red.streak, red.best_streak) == (5, 4, 3, 1, 2)


def test_a_game_counts_in_the_period_in_which_it_was_last_played():
    games, played = [won_by(0), won_by(1), won_by(2)], [(Note.PLAYED, n) for n in (1, 2, 3)]
    timeline = [*played, (Note.NEW_SEASON, 3), (Note.TAKEN_UP, 2), (Note.PLAYED, 1)]
    assert [name for name, s in scores(games, timeline, Period.SEASON).items() if s.wins] == ["red"]
    assert scores(games, [*timeline, (Note.NEW_SEASON_UNDONE, 1)], Period.SEASON)["red"].games == 3


def test_a_comeback_is_the_winners_worst_gap_to_the_leader():
    game = game_at("4,b/24,9/-/- 1")  # 5 holes gone against 25 and 10
    won = game.fix(*game_at("h2,54/24,9/-/- 1").position).roll(1)
    assert highlights(won) == (None, 30, None)


@pytest.mark.parametrize("seed", range(3))
def test_the_bumps_and_sixes_on_the_cards_are_the_most_in_the_log(seed):
    game = random_game(new_setup(rules=PRESETS["partners"]), seed)
    played = [event for event in live_events(game) if isinstance(event, events.Played)]
    bumps = Counter(e.seat for e in played if e.move and e.move.bumps is not None).most_common()
    sixes, rolls = Counter(e.seat for e in played if e.face == 6), Counter(e.seat for e in played)
    lucky, found = max(rolls, key=lambda seat: sixes[seat] / rolls[seat]), highlights(game)
    assert found.most_bumps == (bumps[0] if bumps[0][1] > bumps[1][1] else None)
    assert found.luckiest == (lucky, sixes[lucky], rolls[lucky])
