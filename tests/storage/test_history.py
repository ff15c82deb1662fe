"""Whatever happens to a box, no win changes hands."""

import os
import random
import shutil
from collections import Counter
from contextlib import closing
from itertools import count

import pytest

from tests.support.folders import (
    command,
    games_in,
    left_alone,
    opened,
    overwrite,
    told,
    unplugged,
)
from tests.support.histories import begun, change_roster, play, roster_of, wins, won_by
from wahoo_pi.records.standings import Note
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.storage.database import PAGE_SIZE
from wahoo_pi.storage.store import open_store

PEOPLE = [f"Person number {n}" for n in range(30)]
NEW_PEOPLE = ("Xia", "Yan", "Zed", "Wes")


def lived_in(folder, events=3):
    """Return a folder with 30 people and 20 games, as a pulled plug leaves it."""
    rng = random.Random(1)
    with opened(folder / "live") as store:
        store.remember({"mute": True})
        change_roster(store, lambda roster: roster.joined_by(PEOPLE))
        for seed in range(20):
            play(store, *rng.sample(PEOPLE, 4), seed=seed, events=events)
            if seed == 9:
                store.note(Note.NEW_SEASON)
            if seed < 18:  # The last two games have had no quiet moment yet.
                left_alone(store)
        change_roster(store, lambda roster: roster.rename(1, "Renamed").merge(2, 3))
        return unplugged(folder / "live", folder / "cut")


def mishaps(folder):
    """Yield each way to lose one file or one page, as the file's name and what happens to it."""
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        name = str(path.relative_to(folder))
        yield name, os.remove
        for at in range(0, path.stat().st_size, PAGE_SIZE if name != "games.db-shm" else 10**6):
            lost = random.Random(at).choice(
                [bytes(PAGE_SIZE), random.Random(at).randbytes(PAGE_SIZE)]
            )
            yield name, lambda path, at=at, lost=lost: overwrite(path, at, lost)


def check_every_mishap(whole, scratch, share=slice(None)):
    games, seasons = games_in(whole), told(whole, "stats")["season"]
    with opened(unplugged(whole, scratch / "sound")) as store:
        people = roster_of(store).people
    for name, spoil in list(mishaps(whole))[share]:
        folder = unplugged(whole, scratch / "spoiled")
        spoil(folder / name)
        with opened(folder) as store:
            new = play(store, *NEW_PEOPLE)
            assert left_alone(store).works, name
            assert (roster_of(store).people[:30], store.remembered()["mute"]) == (people, True)
        assert games_in(folder) == [*games, new], name
        after = told(folder, "stats")["season"]
        assert [each for each in after if each["name"] not in NEW_PEOPLE] == seasons, name
        shutil.rmtree(folder)


@pytest.mark.slow
def test_losing_any_one_page_or_file_loses_no_game_person_or_setting(tmp_path):
    check_every_mishap(lived_in(tmp_path), tmp_path)


class Model:
    """What one box should know, in plain dictionaries. People and games have worldwide keys."""

    def __init__(self):
        self.names, self.into, self.games = {}, {}, {}

    def counts_for(self, person):
        return self.counts_for(self.into[person]) if person in self.into else person

    def called(self, name):
        return next(
            (p for p, its in self.names.items() if its == name and p not in self.into), None
        )

    def free_name(self, name):
        return next(n for n in (name, *(f"{name} {n}" for n in range(2, 99))) if not self.called(n))

    def copy(self):
        other = Model()
        other.names, other.into, other.games = dict(self.names), dict(self.into), dict(self.games)
        return other

    def restore(self, backup):
        before, newcomers = self.copy(), [p for p in backup.names if p not in self.names]
        self.names |= {person: backup.names[person] for person in newcomers}
        self.into |= {person: backup.into[person] for person in newcomers if person in backup.into}
        for person in (person for person in newcomers if person not in backup.into):
            if namesake := before.called(backup.names[person]):
                group = [p for p in before.names if before.counts_for(p) == namesake]
                if any(p in backup.names and backup.counts_for(p) != person for p in group):
                    self.names[person] = self.free_name(backup.names[person])
                else:
                    self.into[person] = namesake
        for key, (players, winner) in backup.games.items():
            if winner or key not in self.games:
                self.games[key] = players, winner

    def wins(self):
        won, finished = Counter(), Counter()
        for players, winner in self.games.values():
            if winner:
                won[self.names[self.counts_for(winner)]] += 1
                finished.update({self.names[self.counts_for(player)] for player in players})
        return {name: (won[name], games) for name, games in finished.items()}


class Box:
    """A real store and its model, to which the same things happen."""

    NAMES = ("Ana", "Anna", "Bo", "Cy", "Di", "Vovó", "Zed")

    def __init__(self, folder, rng, keys, backups):
        self.folder, self.rng, self.keys, self.backups = folder, rng, keys, backups
        self.store, self.model, self.unfinished = open_store(folder), Model(), []

    def close(self):
        self.store.close()

    def number_of(self, person):
        return next(p.number for p in roster_of(self.store).people if p.identity == person)

    def begin(self):
        names = self.rng.sample(self.NAMES, self.rng.randint(2, 4))
        dice = self.rng.choice([None, None, Dice(1, (6,)), Dice(2, DOUBLES)])
        game = begun(self.store, names, self.rng.random(), dice=dice)
        for name in names:
            if not self.model.called(name):
                self.model.names[roster_of(self.store).called(name).identity] = name
        key, players = next(self.keys), [self.model.called(name) for name in names]
        self.model.games[key] = players, None
        self.unfinished.append((key, self.store.current_number(), game))

    def finish(self):
        if not self.unfinished:
            self.begin()
        key, number, game = self.unfinished.pop(self.rng.randrange(len(self.unfinished)))
        assert self.store.take_up(number) == game
        players, _ = self.model.games[key]
        seat = self.rng.randrange(len(players))
        self.store.save(won_by(game, seat))
        self.model.games[key] = players, players[seat]

    def rename_or_merge(self):
        if people := [person for person in self.model.names if person not in self.model.into]:
            person, name = self.rng.choice(people), self.rng.choice(self.NAMES)
            number, other = self.number_of(person), self.model.called(name)
            if other in (None, person):
                change_roster(self.store, lambda roster: roster.rename(number, name))
                self.model.names[person] = name
            else:
                change_roster(self.store, lambda r: r.merge(number, self.number_of(other)))
                self.model.into[person] = other

    def separate(self):
        if self.model.into:
            person = self.rng.choice(list(self.model.into))
            change_roster(self.store, lambda roster: roster.separate(self.number_of(person)))
            self.model.names[person] = self.model.free_name(self.model.names[person])
            del self.model.into[person]

    def kill(self, meanwhile=lambda: None):
        cut = unplugged(self.folder, self.folder.with_name("cut"))
        self.store.close()
        shutil.rmtree(self.folder)
        cut.rename(self.folder)
        meanwhile()
        self.store = open_store(self.folder)

    def damage(self):
        def spoil():
            files = (
                sorted(self.folder.glob("copies/*.txt")) + sorted(self.folder.glob("games.*")) * 4
            )
            path = self.rng.choice(files)
            at = self.rng.randrange(path.stat().st_size + 1)
            match self.rng.randrange(3):
                case 0:
                    path.unlink()
                case 1:
                    os.truncate(path, at)
                case 2:
                    overwrite(path, at & -PAGE_SIZE, self.rng.randbytes(PAGE_SIZE))

        self.kill(spoil)
        left_alone(self.store)

    def back_up(self):
        path = self.folder.with_name(f"{next(self.keys)}.zip")
        assert command(self.folder, "backup", path).exit_code == 0
        self.backups.append((path, self.model.copy()))

    def restore(self):
        if self.backups:
            path, model = self.rng.choice(self.backups[-3:])
            self.kill(lambda: self._restore(path))
            self.model.restore(model)

    def _restore(self, path):
        result = command(self.folder, "restore", path)
        assert result.exit_code == 0, result.output


def live(folder, seed, steps=50):
    rng, keys, backups = random.Random(seed), count(1), []
    doings = ["begin", "finish", "finish", "finish", "rename_or_merge", "rename_or_merge"]
    doings += ["separate", "kill", "damage", "back_up", "restore"]
    with (
        closing(Box(folder / "one", rng, keys, backups)) as one,
        closing(Box(folder / "other", rng, keys, backups)) as other,
    ):
        for step in range(steps):
            box, doing = rng.choice([one, other]), rng.choice(doings)
            getattr(box, doing)()
            assert box.store.works
            assert wins(box.folder) == box.model.wins(), (step, doing)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_standings_of_two_boxes_always_equal_a_plain_models(tmp_path, seed):
    live(tmp_path, seed)
