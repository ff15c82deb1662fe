"""Decides what the voice says when the UI goes from one state to the next.

A turn has sentences of its own, in words/spoken.py. Any other screen is read out.
"""

import re
from collections.abc import Iterator
from itertools import islice

from wahoo_pi.config.settings import Speech
from wahoo_pi.rules.events import Thrown, Undone
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.screens import Choose, Light, Menu, Prompt, Result, Throw
from wahoo_pi.ui.as_words import Manner, Utterance, as_notice, speech
from wahoo_pi.ui.kiosk import Visiting
from wahoo_pi.ui.lists import Listing
from wahoo_pi.ui.machine import current_view
from wahoo_pi.ui.menu import VoiceTest, main_menu
from wahoo_pi.ui.play.results import fresh_roll
from wahoo_pi.ui.play.rolling import Rolling
from wahoo_pi.ui.play.turn import Choosing, Waiting, WhichWay
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words import spoken
from wahoo_pi.words.narration import as_speech, player
from wahoo_pi.words.vocabulary import Words


class _ByEar(UiState):
    """A state whose words are those of the game on screen, and whose page counts are spoken."""

    @property
    def words(self) -> Words:
        return self.words_of(_game(self))

    def on_roll(self, text: str) -> Prompt:
        is_page_count = re.fullmatch(r"\d+/\d+", text)
        return super().on_roll(spoken.next_page(self.say) if is_page_count else text)


def is_news(before: UiState | None, ui: UiState) -> bool:
    """Tells whether the voice should stop and start anew. It runs at every input, so is quick."""
    if before is None or before.pressed_at != ui.pressed_at:
        return True
    assert before.frame
    assert ui.frame
    return before.frame.screen != ui.frame.screen or _entries(before) != _entries(ui)


def utterance(before: UiState | None, ui: UiState) -> Utterance:
    chosen = ui.preferences
    by_ear = _ByEar(*ui._replace(wording=spoken.SpokenWords))
    sentences = spoken.sentences(as_speech(_phrases(before, by_ear)))
    is_brief = bool(sentences) and chosen.speech is Speech.BRIEF
    likely = spoken.sentences(as_speech(_likely(by_ear))) if is_brief else ()
    return Utterance(sentences, Manner(chosen.language, chosen.volume, chosen.speed), likely)


def _likely(ui: UiState) -> Iterator[str]:
    """Yields the phrases that make up most of a game told in brief, the commonest first."""
    yield from map(str, FACES)
    if game := current_view(ui).game_on_screen(ui):
        yield from spoken.turns_in_brief(ui.words, game)
    yield from spoken.moves_in_brief(ui.say)


def _phrases(before: UiState | None, ui: UiState) -> Iterator[str]:
    view, amount = current_view(ui), ui.preferences.speech
    if view.runs_itself or isinstance(view, Rolling):
        return
    if amount is Speech.OFF and (ui.notices or not isinstance(view, VoiceTest)):
        return
    assert ui.frame
    only_woke = before and before.frame and before.frame.light is Light.OFF
    if ui.frame.dropped and not only_woke:
        yield spoken.too_soon(ui.say)
    if ui.notices:
        yield speech(ui.say, ui.frame.screen)
    elif before and _opens_the_menu(before, view):
        yield from _menu_over_play(ui, view)
    elif before and (changed := _changed_line(before, ui)):
        yield changed
    elif before and isinstance(ui.frame.screen, Throw) and _follows_play(before, ui):
        yield from _throw(ui, view)
    elif _is_a_turn(view):
        moved = before is not None and _entries(before) != _entries(ui)
        missed = before is None or bool(before.notices) or ui.frame.dropped
        yield from _turn(ui, moved, missed)
    else:
        yield from _read_out(ui, view)


def _entries(ui: UiState) -> int:
    game = current_view(ui).game_on_screen(ui)
    return len(game.log) if game else 0


def _game(ui: UiState) -> Game:
    game = current_view(ui).game_on_screen(ui)
    assert game
    return game


def _is_a_turn(view: View) -> bool:
    """Tells whether play waits for a roll or a choice, with no hint or refusal on the screen."""
    if isinstance(view, Waiting):
        return not view.asked
    if isinstance(view, Choosing):
        return not (view.refused or view.advice)
    return isinstance(view, Visiting) and not view.pressed


def _turn(ui: UiState, moved: bool, missed: bool) -> Iterator[str]:
    """A move is said when it is made. It is said again only if it may have gone unheard."""
    words, game, full = ui.words, _game(ui), ui.preferences.speech is Speech.FULL
    if game.state.roll:
        yield from _choice(ui, full)
        yield _lesson(ui)
        return
    step = fresh_roll(game)
    if step and step.at == len(game.log) - 1 and moved:
        yield from (spoken.roll_in_full if full else spoken.roll_in_brief)(words, game, step)
        yield _lesson(ui)
        yield spoken.whose_turn(words, game, step, full)
        return
    if step and missed:
        yield spoken.reminder(ui.say)
        yield from spoken.repeated(words, game, step, full)
    if not step:
        yield _lesson(ui)
    yield spoken.whose_turn(words, game, step, full=True)


def _follows_play(before: UiState, ui: UiState) -> bool:
    """Tells whether one step of the same game was just made."""
    return _entries(ui) == _entries(before) + 1 > 1


def _throw(ui: UiState, view: View) -> Iterator[str]:
    """Tells a step of dice and turns. The keys are read out only when the screen comes anew."""
    game, screen = ui.game, view.screen(ui)
    assert isinstance(screen, Throw)
    assert screen.prompt
    if isinstance(game.last.event, Thrown):
        yield as_notice(ui.say, screen).title
        yield screen.line
    elif isinstance(game.last.event, Undone):
        yield ui.say("Undone")
    who = player(ui.words, game, game.position.turn)
    again = screen.prompt.note
    yield ui.say("{who} rolls again", who=who) if again else ui.say("{who} plays next", who=who)


def _choice(ui: UiState, full: bool) -> Iterator[str]:
    """Tells the roll that waits, and what the keys stand for."""
    words, game, view = ui.words, _game(ui), current_view(ui)
    screen = view.screen(ui)
    assert isinstance(screen, Choose)
    if isinstance(view, Choosing) and view.moved:
        yield spoken.which_was_moved(words, game)
        full = True  # Whoever moved may have forgotten the keys.
    elif not isinstance(view, WhichWay):
        yield from spoken.waiting_roll(words, game, full)
    if screen.ways:
        yield from spoken.way_keys(words, game, screen.ways, full)
    else:
        yield from spoken.marble_keys(words, game, full)
    if isinstance(view, Choosing) and len(view.ways(game)) > len(screen.ways):
        yield spoken.more_ways(ui.say)
    if full and game.may_pass:
        yield spoken.how_to_pass(ui.say)


def _lesson(ui: UiState) -> str:
    screen = current_view(ui).screen(ui)
    return " ".join(screen.lesson) if isinstance(screen, Choose | Result) else ""


def _opens_the_menu(before: UiState, view: View) -> bool:
    if not isinstance(view, Listing) or view.build_page is not main_menu:
        return False
    was = current_view(before)
    return not before.notices and (was.has_menu or isinstance(was, Rolling))


def _menu_over_play(ui: UiState, menu: View) -> Iterator[str]:
    """Repeats the last move and what waits, as a listener presses MENU to hear them again."""
    assert isinstance(menu, Listing)
    screen, under = menu.screen(ui), ui.show(menu.back)
    assert isinstance(screen, Menu)
    view = current_view(under)
    if isinstance(view, Waiting | Choosing):
        words, game, full = ui.words, ui.game, ui.preferences.speech is Speech.FULL
        waits, fresh = bool(game.state.roll), fresh_roll(game)
        # The alert is a bump of the roll before, which a stray ROLL cut short.
        count = 1 if waits else bool(fresh) + bool(screen.alert)
        for step, _ in reversed(list(islice(game.finished_rolls(), count))):
            yield spoken.reminder(ui.say)
            yield from spoken.repeated(words, game, step, full)
        if waits:
            yield from _choice(under, full=True)
        else:
            yield spoken.whose_turn(words, game, fresh, full=True)
    elif ui.saved_game:
        yield from _read_out(under, view)
    yield speech(ui.say, screen._replace(alert=""))


def _changed_line(before: UiState, ui: UiState) -> str:
    """Returns the one line of a list that has a new value, if nothing else is new."""
    old, new = (each.frame and each.frame.screen for each in (before, ui))
    if not (isinstance(old, Menu) and isinstance(new, Menu)) or before.view != ui.view:
        return ""
    changed = [line for line in new.lines if line not in old.lines]
    return changed[0].text if len(changed) == 1 else ""


def _read_out(ui: UiState, view: View) -> Iterator[str]:
    screen = view.screen(ui)
    if isinstance(screen, Choose):  # It shows a hint or a refusal.
        game = _game(ui)
        if screen.pointed and not screen.ways and (marble := game.options_of(screen.pointed)):
            yield spoken.marble_name(ui.words, game.position.marbles, game.keyed_seat, marble.place)
        yield from screen.lines
    else:
        if isinstance(view, Waiting) and isinstance(screen, Result) and screen.directions:
            yield spoken.reminder(ui.say)
        yield speech(ui.say, screen)
