"""All that the device knows between two presses, and what every view can do."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Card, Frame, Prompt, Screen
from wahoo_pi.ui.presses import Presses
from wahoo_pi.ui.signals import Effect, Key, Remember, Save, Sound
from wahoo_pi.words.language import Say, say_in
from wahoo_pi.words.vocabulary import Words


class View(ABC):
    """One thing that the panel can be busy with. Views are frozen, and return a new UiState."""

    runs_itself = False
    """Its screens change without a press, so they never sleep and hold no press back."""
    has_menu = False
    """MENU opens the main menu, and does not reach `press`."""
    is_silent = False
    """No sound is made while it is up."""

    @abstractmethod
    def screen(self, ui: "UiState") -> Screen: ...

    @abstractmethod
    def press(self, ui: "UiState", key: Key) -> "UiState": ...

    def deadline(self, ui: "UiState") -> float | None:
        """When `tick` is due."""
        return None

    def tick(self, ui: "UiState") -> "UiState":
        return ui

    def rolled(self, ui: "UiState", face: int) -> "UiState":
        """Takes the face that was asked for with Request.ROLL_DIE."""
        return ui

    def is_resting(self) -> bool:
        """Whether the panel is dark for its own sake. A press still counts."""
        return False

    def game_on_screen(self, ui: "UiState") -> Game | None:
        return ui.saved_game


class UiState(NamedTuple):
    settings: Settings
    preferences: Preferences
    saved_game: Game | None
    """The family's game. A demo or a visitor's game lives in its view, and is never saved."""
    now: float
    pressed_at: float
    view: View | None = None
    """None is wherever play stands."""
    presses: Presses = Presses()
    notices: tuple[Card, ...] = ()
    """Each covers the view until a press."""
    unsaved: bool = False
    lone_tally: tuple[int, ...] = (0,) * 6
    """The faces rolled while the device is a die only."""
    frame: Frame | None = None
    serial: int = 0
    """Goes up with each new frame."""
    version: int = 0
    """Goes up with each press that counts, each action of a phone, and each change of the game."""
    effects: tuple[Effect, ...] = ()

    @property
    def game(self) -> Game:
        """The family's game, for views that exist only while there is one."""
        assert self.saved_game is not None
        return self.saved_game

    @property
    def say(self) -> Say:
        return say_in(self.preferences.language)

    @property
    def words(self) -> Words:
        return self.words_of(self.game)

    def words_of(self, game: Game) -> Words:
        """With the names that its people have now."""
        return Words.of(self.say, self.preferences.roster.named(game))

    def on_roll(self, text: str) -> Prompt:
        return Prompt(self.say("ROLL"), text)

    def touched(self, at: float) -> "UiState":
        """Somebody has acted: the panel wakes, and what a phone saw before is out of date."""
        return self._replace(pressed_at=at, version=self.version + 1)

    def show(self, view: View | None) -> "UiState":
        return self._replace(view=view)

    def back_to_play(self) -> "UiState":
        return self.show(None)

    def do(self, *effects: Effect) -> "UiState":
        return self._replace(effects=(*self.effects, *effects))

    def refusing(self) -> "UiState":
        return self.do(Sound.REFUSAL)

    def saving(self, game: Game) -> "UiState":
        return self._replace(saved_game=game).do(Save(game))

    def preferring(self, preferences: Preferences) -> "UiState":
        return self._replace(preferences=preferences).do(Remember(preferences))
