"""The rules pages of set-up, and the questions that find a family's rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final, NamedTuple

from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import (
    FACE_SETS,
    PRESET_LABELS,
    PRESETS,
    RULE_KEYS,
    RULE_LINES,
    Rules,
)
from wahoo_pi.rules.routes import as_played
from wahoo_pi.screens import Prompt, Question, Screen
from wahoo_pi.ui.lists import (
    Listing,
    MenuPage,
    Option,
    face_options,
    following,
    opens,
    refuse,
    setting_option,
    tell,
)
from wahoo_pi.ui.setup import choices
from wahoo_pi.ui.signals import Denial, Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.language import N_
from wahoo_pi.words.vocabulary import either


class RuleQuestion(NamedTuple):
    """`yes` and `no` are the values that agree with each answer, the usual one first."""

    phrase: str
    key: str
    yes: tuple[Any, ...] = (True,)
    no: tuple[Any, ...] = (False,)
    is_open: Callable[[Rules], bool] = lambda _rules: True
    """This returns False where an earlier answer has settled the question."""

    def matters(self, rules: Rules) -> bool:
        return RULE_LINES[self.key].matters(rules) and self.is_open(rules)

    def answered(self, rules: Rules, yes: bool) -> Rules:
        """A value that already agrees with the answer is kept."""
        values = self.yes if yes else self.no
        if getattr(rules, self.key) in values:
            return rules
        return replace(rules, **{self.key: values[0]})


def _out_on_six(rules: Rules) -> bool:
    """Return whether only a 6 comes out. Few other tables have more rules about coming out."""
    return rules.enter_on == (6,)


QUESTIONS: Final = (
    RuleQuestion(N_("Can a 1 bring a marble out?"), "enter_on", ((1, 6), (1,)), ((6,),)),
    RuleQuestion(N_("Does one marble begin on its start?"), "start_out", is_open=_out_on_six),
    RuleQuestion(N_("Do you get three tries for a 6?"), "three_tries", is_open=_out_on_six),
    RuleQuestion(N_("Must a 6 bring a marble out?"), "must_enter", is_open=_out_on_six),
    RuleQuestion(
        N_("Can you jump your own marble?"), "pass_own", ("anywhere", "track"), ("never",)
    ),
    RuleQuestion(N_("Does a 6 give another roll?"), "roll_again_on", ((6,), (1, 6)), ((),)),
    RuleQuestion(N_("Even a 6 that cannot move?"), "roll_again_when_stuck"),
    RuleQuestion(N_("Is the center hole a shortcut?"), "shortcut"),
    RuleQuestion(N_("Can you go in from any corner?"), "center_entry", ("any",), ("first",)),
    RuleQuestion(N_("Can a 6 leave the center?"), "center_exit_on", ((1, 6), (6,)), ((1,),)),
    RuleQuestion(
        N_("Can you come out at any corner?"), "center_exit", ("any",), ("diagonal", "nearest_home")
    ),
    RuleQuestion(
        N_("Do you come out at your last corner?"),
        "center_exit",
        ("nearest_home",),
        ("diagonal",),
        lambda rules: rules.center_exit != "any",
    ),
    RuleQuestion(N_("Can you hop from corner to corner?"), "corner_hopping"),
)


@dataclass(frozen=True)
class Asking(View):
    """ROLL skips a question and MENU goes back one. The rules change after the last."""

    rules: Rules
    then: View | None
    at: int = 0
    before: "Asking | None" = None
    number: int = 1

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        answers = (Prompt("1", say("yes")), Prompt("2", say("no")), ui.on_roll(say("skip")))
        title = say("Question {number}", number=self.number)
        return Question(title, (say(QUESTIONS[self.at].phrase),), answers)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.MENU:
            return ui.show(self.before or self.then)
        if key is Key.ROLL:
            return self._ask_next(ui, self.rules)
        if key in (Key.ONE, Key.TWO):
            return self._ask_next(ui, QUESTIONS[self.at].answered(self.rules, key is Key.ONE))
        return ui.refusing()

    def _ask_next(self, ui: UiState, rules: Rules) -> UiState:
        for at in range(self.at + 1, len(QUESTIONS)):
            if QUESTIONS[at].matters(rules):
                return ui.show(Asking(rules, self.then, at, self, self.number + 1))
        ui = ui.preferring(ui.preferences._replace(rules=rules)).show(self.then)
        return tell(ui, ui.say("Rules set"), ui.say("Rarer ones are under House rules."))


def begin(ui: UiState) -> UiState:
    return ui.show(Asking(ui.preferences.rules, ui.view))


_VARIATIONS: Final = ("shortcut", "partners")


def variations(ui: UiState) -> MenuPage:
    """Two players cannot form teams, so that line offers them two colors each."""
    say, preferences = ui.say, ui.preferences
    two_play = preferences.may_double and not preferences.rules.partners
    options = [
        _option(ui, "shortcut"),
        setting_option(ui, "two_colors_each") if two_play else _option(ui, "partners"),
        Option(say("Find our rules..."), begin),
        Option(say("House rules..."), opens(_house_rules)),
    ]
    return MenuPage(say("Rules"), options)


def _house_rules(ui: UiState) -> MenuPage:
    """List only the rules that can change a game, given the others."""
    rules = ui.preferences.setup().rules
    keys = [k for k in menu_order() if k not in _VARIATIONS and RULE_LINES[k].matters(rules)]
    known = Option(ui.say("Known games..."), opens(_known_games))
    return MenuPage(ui.say("House rules"), [known, *(_option(ui, key) for key in keys)])


def _known_games(ui: UiState) -> MenuPage:
    """List the presets, but not the variations, which have their own lines."""
    names = [name for name in PRESETS if name not in _VARIATIONS]
    options = [Option(ui.say(PRESET_LABELS[name]), partial(_use_preset, name)) for name in names]
    return MenuPage(ui.say("Known games"), options)


def _use_preset(name: str, ui: UiState) -> UiState:
    """Set every rule but Teams, which is about who plays, and go back to the house rules."""
    assert isinstance(ui.view, Listing)
    rules = replace(PRESETS[name], partners=ui.preferences.rules.partners)
    ui = ui.preferring(ui.preferences._replace(rules=rules)).show(ui.view.back)
    lines = [ui.say(PRESET_LABELS[name])]
    if name in BOARDS and BOARDS[name].track != ui.preferences.board.track:
        lines.append(ui.say("Its own board has {count} holes.", count=BOARDS[name].track))
    return tell(ui, ui.say("Rules set"), *lines)


def menu_order() -> list[str]:
    keys = [key for key in RULE_KEYS if not RULE_LINES[key].after]
    for key, line in RULE_LINES.items():
        if line.after:
            keys.insert(keys.index(line.after) + 1, key)
    return keys


def _option(ui: UiState, key: str) -> Option:
    say, board = ui.say, ui.preferences.board
    rules = as_played(ui.preferences.rules, board)
    value = getattr(rules, key)
    label = say(RULE_LINES[key].label)
    if key in FACE_SETS:
        shown = either(say, value) if len(value) < 3 else "".join(map(str, value))
        return Option(label, opens(partial(_faces, key)), shown)
    labels = choices.rule_values(say, key)
    changed: dict[Any, dict[str, Any]] = {each: {key: each} for each in labels}
    playable = [
        each
        for each, change in changed.items()
        if getattr(as_played(replace(rules, **change), board), key) == each
    ]
    return Option(label, partial(_change, key, following(playable, value)), labels[value])


def _faces(key: str, ui: UiState) -> MenuPage:
    say, faces = ui.say, getattr(ui.preferences.rules, key)
    return MenuPage(say(RULE_LINES[key].label), face_options(say, faces, partial(_change, key)))


def _change(key: str, value: Any, ui: UiState) -> UiState:
    say = ui.say
    try:
        rules = replace(ui.preferences.rules, **{key: value})
    except WahooError:
        return refuse(ui, say(Denial.ENDLESS.phrase, rule=say(RULE_LINES[key].label)))
    if rules.partners and not ui.preferences.board.has_opposites:
        return refuse(ui, say("Partners sit opposite. This board has no such seats."))
    return ui.preferring(ui.preferences._replace(rules=rules))
