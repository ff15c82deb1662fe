"""All that the device knows between two presses, and what every view can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Card, Frame, Prompt, Screen
from wahoo_pi.ui.presses import Presses
from wahoo_pi.ui.signals import Command, CopyFound, Effect, Key, Remember, Save, Sound, Tap
from wahoo_pi.words.language import Say, say_in
from wahoo_pi.words.vocabulary import Words

Offers: TypeAlias = dict[Tap, Callable[["UiState"], "UiState"]]
"""What a phone may tap, likeliest first, and what each tap does."""


class View(ABC):
    """One thing that the panel can be busy with. Views are frozen, and return a new UiState."""

    runs_itself = False
    """The view is animated, so the panel stays lit and every press counts."""
    has_menu = False
    """MENU opens the main menu, and does not reach `press`."""
    is_silent = False
    """The buzzer makes no sound while this view is up."""
    may_be_left = True
    """A phone may undo, fix or change the game meanwhile, if the family's game is on screen."""
    holds_on = False
    """No news from the store, the network or a phone may take this view's place."""

    @abstractmethod
    def screen(self, ui: "UiState") -> Screen: ...

    @abstractmethod
    def press(self, ui: "UiState", key: Key) -> "UiState": ...

    def offers(self, ui: "UiState") -> Offers:
        """Return what a phone may do on this view, using the functions that `press` uses."""
        return {Command.GO_ON: self.go_on}

    def go_on(self, ui: "UiState") -> "UiState":
        """Turn to the next page or close the view. This never rolls, picks or confirms."""
        return ui.back_to_play()

    def covered(self, ui: "UiState") -> "UiState | None":
        """Return the state that lies under a menu, where a phone may play on and so close it."""
        return None

    def deadline(self, ui: "UiState") -> float | None:
        """Return when `tick` is due, if it is."""
        return None

    def tick(self, ui: "UiState") -> "UiState":
        return ui

    def rolled(self, ui: "UiState", face: int) -> "UiState":
        """Take the face that was asked for with Request.ROLL_DIE."""
        return ui

    def is_resting(self) -> bool:
        """Say whether the view has darkened the panel, to spare it. A press still counts."""
        return False

    def game_on_screen(self, ui: "UiState") -> Game | None:
        return ui.saved_game


class UiState(NamedTuple):
    settings: Settings
    preferences: Preferences
    saved_game: Game | None
    """This is the family's game. The demo's or a visitor's lives in its view, unsaved."""
    now: float
    pressed_at: float
    view: View | None = None
    """With no view, the panel shows wherever play stands."""
    resumed: Game | None = None
    """This is the game as it was read from the disk. Until it changes, the wood may not match."""
    presses: Presses = Presses()
    notices: tuple[Card, ...] = ()
    """Each notice covers the view until a press."""
    unsaved: bool = False
    found: CopyFound | None = None
    """This file on the card waits for a good moment to be brought up."""
    copy_in_reading: str = ""
    """This is the digest of the last file whose reading was shown unasked."""
    lone_tally: tuple[int, ...] = (0,) * 6
    """This counts each face that was rolled while the box was a die only."""
    visitors: int = 0
    """This many have left a kiosk's demo and rolled, since the start."""
    frame: Frame | None = None
    serial: int = 0
    """This goes up with each new frame."""
    version: int = 0
    """This goes up whenever what a phone may do changes."""
    wording: type[Words] = Words
    """Views make their screens in these words: the panel's, the page's or the voice's."""
    effects: tuple[Effect, ...] = ()

    @property
    def game(self) -> Game:
        """Return the family's game. Only views that need one may ask."""
        assert self.saved_game is not None
        return self.saved_game

    @property
    def is_closed(self) -> bool:
        """Say whether the box takes no orders, as it is a kiosk or is locked."""
        return self.settings.kiosk.enabled or self.preferences.locked

    @property
    def say(self) -> Say:
        return say_in(self.preferences.language)

    @property
    def words(self) -> Words:
        return self.words_of(self.game)

    def words_of(self, game: Game) -> Words:
        """Return the words for a game, with the names that its people have now."""
        return self.wording.of(self.say, self.preferences.roster.named(game))

    def on_roll(self, text: str) -> Prompt:
        return Prompt(self.say("ROLL"), text)

    def touched(self, at: float) -> "UiState":
        """Note that somebody has acted, which wakes the panel."""
        return self._replace(pressed_at=at)

    def show(self, view: View | None) -> "UiState":
        return self._replace(view=view)

    def back_to_play(self) -> "UiState":
        return self.show(None)

    def past_notice(self) -> "UiState":
        return self._replace(notices=self.notices[1:])

    def do(self, *effects: Effect) -> "UiState":
        return self._replace(effects=(*self.effects, *effects))

    def refusing(self) -> "UiState":
        return self.do(Sound.REFUSAL)

    def saving(self, game: Game) -> "UiState":
        return self._replace(saved_game=game).do(Save(game))

    def preferring(self, preferences: Preferences) -> "UiState":
        return self._replace(preferences=preferences).do(Remember(preferences))
