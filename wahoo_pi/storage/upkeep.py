"""What the store does while nobody presses: it writes second copies, and looks for damage."""

from pathlib import Path

from wahoo_pi.storage import copies, folder, journal
from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.database import Database


class Upkeep:
    """After a start it goes through all the games, one at each step and the newest first."""

    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir
        self._games: list[int] = []
        self._has_listed = self._was_rescued = False
        self.is_due = True

    def look_at(self, number: int) -> None:
        """Put a game first in line, as it has ended or has left the table."""
        if number not in self._games[-1:]:
            self._games.append(number)
        self.is_due = True

    def look_at_all(self) -> None:
        self._has_listed, self.is_due = False, True

    def after_a_rescue(self) -> None:
        """From now on, a copy that the database lacks is one that a rescue cannot use."""
        self._was_rescued = True
        self.look_at_all()

    def step(self, database: Database) -> None:
        """Do one short piece of the work. Raise Damaged if the database needs a rescue."""
        if not self._has_listed:
            database.notes()
            database.kept()
            numbers = {*database.numbers(), *copies.numbers(self._folder)}
            self._games, self._has_listed = sorted(numbers), True
        elif self._games:
            self._check(database, self._games[-1])
            self._games.pop()
        else:
            journal.renew(self._folder, database)
            self.is_due = False

    def _check(self, database: Database, number: int) -> None:
        copy = copies.find(self._folder, number)
        saved = database.game(number) if database.has_game(number) else None
        database.summary_line(number)
        if copy and not self._was_rescued and copy.entries > database.length(number):
            raise Damaged(f"game {number} is shorter than its copy")
        if saved is None:
            folder.set_aside(self._folder, copies.path_of(self._folder, number))
        elif not (copy and copy.is_of(saved.identity, len(saved.game.log))):
            in_play = not (saved.game.state.over or saved.game.abandoned)
            if not (in_play and number == database.last_note()[1]):  # The journal has that one.
                copies.write(self._folder, saved)
