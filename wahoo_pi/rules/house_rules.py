"""This module declares the variations, the house rules and their presets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Final, Literal, TypeAlias, get_args, get_type_hints

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.translation_mark import N_

Faces: TypeAlias = tuple[int, ...]
"""A set of die faces is kept in rising order."""

FACES: Final[Faces] = (1, 2, 3, 4, 5, 6)


class RuleLine:
    """A rule's line in the device's menu has a label, and words for each named value.

    Lines come in the order of the fields of `Rules`, unless `after` names the rule to follow.
    `matters` says whether the rule can change a game, given the other rules.
    """

    def __init__(
        self,
        label: str,
        *,
        after: str = "",
        matters: Callable[["Rules"], bool] = lambda _rules: True,
        **words: str,
    ) -> None:
        self.label, self.after, self.matters, self.words = label, after, matters, words


def _with_shortcut(rules: "Rules") -> bool:
    return rules.shortcut


def _with_partners(rules: "Rules") -> bool:
    return rules.partners


@dataclass(frozen=True)
class Rules:
    """The house rules are classic by default. docs/family/rules.md explains each key.

    A field is the whole declaration of a rule: the config, `--rule`, JSON, records, the menus and
    training all follow from it. Its type is bool, Faces or a Literal. Saved games store its name.
    """

    shortcut: Annotated[bool, RuleLine(N_("Shortcut"))] = False
    partners: Annotated[bool, RuleLine(N_("Teams"))] = False
    enter_on: Annotated[Faces, RuleLine(N_("Get out on"))] = (1, 6)
    roll_again_on: Annotated[Faces, RuleLine(N_("Roll again on"))] = (6,)
    roll_again_when_stuck: Annotated[
        bool, RuleLine(N_("Again if stuck"), matters=lambda rules: bool(rules.roll_again_on))
    ] = False
    pass_own: Annotated[
        Literal["anywhere", "track", "never"],
        RuleLine(N_("Jump own"), anywhere=N_("yes"), track=N_("not in home"), never=N_("never")),
    ] = "anywhere"
    center_entry: Annotated[
        Literal["any", "first"],
        RuleLine(
            N_("Into center"), matters=_with_shortcut, any=N_("any corner"), first=N_("1st corner")
        ),
    ] = "any"
    center_exit_on: Annotated[Faces, RuleLine(N_("Leave center"), matters=_with_shortcut)] = (1, 6)
    center_exit: Annotated[
        Literal["diagonal", "nearest_home", "any"],
        RuleLine(
            N_("Center exit"),
            matters=_with_shortcut,
            diagonal=N_("across"),
            nearest_home=N_("last corner"),
            any=N_("you pick"),
        ),
    ] = "diagonal"
    land_on_partner: Annotated[
        Literal["never", "bump"],
        RuleLine(N_("Bump partner"), matters=_with_partners, never=N_("no"), bump=N_("yes")),
    ] = "never"
    help_partner: Annotated[
        Literal["when_stuck", "when_finished"],
        RuleLine(
            N_("Help partner"),
            matters=_with_partners,
            when_stuck=N_("if stuck"),
            when_finished=N_("once home"),
        ),
    ] = "when_stuck"
    corner_hopping: Annotated[bool, RuleLine(N_("Hop corners"), after="center_exit")] = False
    three_sixes: Annotated[
        Literal["none", "lose_turn", "send_back"],
        RuleLine(
            N_("Three 6s"),
            matters=lambda rules: 6 in rules.roll_again_on or rules.roll_again_on_bump,
            none=N_("are fine"),
            lose_turn=N_("lose turn"),
            send_back=N_("send back"),
        ),
    ] = "none"
    safe_start: Annotated[bool, RuleLine(N_("Safe on start"), after="pass_own")] = False
    center_from: Annotated[
        Literal["anywhere", "start_or_corner", "corner"],
        RuleLine(
            N_("Center from"),
            after="center_entry",
            matters=_with_shortcut,
            anywhere=N_("any hole"),
            start_or_corner=N_("start/corner"),
            corner=N_("a corner"),
        ),
    ] = "anywhere"
    walk_after_hop: Annotated[
        bool,
        RuleLine(
            N_("Hop, then walk"), after="corner_hopping", matters=lambda rules: rules.corner_hopping
        ),
    ] = True
    must_enter: Annotated[bool, RuleLine(N_("Must get out"), after="enter_on")] = False
    play_on: Annotated[bool, RuleLine(N_("Play for places"))] = False
    exact_home: Annotated[bool, RuleLine(N_("Exact to home"), after="safe_start")] = True
    start_out: Annotated[bool, RuleLine(N_("One starts out"), after="must_enter")] = False
    three_tries: Annotated[bool, RuleLine(N_("Three tries"), after="must_enter")] = False
    roll_again_on_bump: Annotated[
        bool, RuleLine(N_("Again on bump"), after="roll_again_when_stuck")
    ] = False

    def __post_init__(self) -> None:
        for key, values in NAMED_VALUES.items():
            if getattr(self, key) not in values:
                raise WahooError(f"{key} must be one of {', '.join(values)}")
        for key in FACE_SETS:
            faces = getattr(self, key)
            if faces != tuple(face for face in FACES if face in faces):
                raise WahooError(f"{key} must list die faces from 1 to 6, each once, such as 1,6")
        if not self.enter_on:
            raise WahooError("enter_on needs at least one face, or no marble could leave base")
        if not self.center_exit_on:
            raise WahooError(
                "center_exit_on needs at least one face, or no marble could leave the center"
            )
        if self.roll_again_on == FACES:
            raise WahooError("roll_again_on must leave out a face, or a turn would never end")


_TYPES: Final = get_type_hints(Rules)
RULE_KEYS: Final = tuple(_TYPES)
RULE_LINES: Final[dict[str, RuleLine]] = {
    key: get_args(hint)[1] for key, hint in get_type_hints(Rules, include_extras=True).items()
}
SWITCHES: Final = tuple(key for key in RULE_KEYS if _TYPES[key] is bool)
FACE_SETS: Final = tuple(key for key in RULE_KEYS if _TYPES[key] == Faces)
NAMED_VALUES: Final[dict[str, tuple[str, ...]]] = {
    key: get_args(_TYPES[key]) for key in RULE_KEYS if key not in SWITCHES + FACE_SETS
}

CLASSIC: Final = Rules()

PRESETS: Final = {
    "classic": CLASSIC,
    "shortcut": Rules(shortcut=True),
    "partners": Rules(partners=True),
    "common": Rules(
        shortcut=True,
        pass_own="never",
        roll_again_when_stuck=True,
        center_entry="first",
        center_exit_on=(1,),
        center_exit="nearest_home",
    ),
    "aggravation": Rules(
        shortcut=True,
        pass_own="never",
        corner_hopping=True,
        center_exit_on=(1,),
        center_exit="any",
    ),
    "mensch": Rules(enter_on=(6,), roll_again_when_stuck=True, must_enter=True, start_out=True),
}
PRESET_LABELS: Final = {
    "classic": N_("Classic"),
    "shortcut": RULE_LINES["shortcut"].label,
    "partners": RULE_LINES["partners"].label,
    "common": N_("Common"),
    # Translators: the boxed game of that name.
    "aggravation": N_("Aggravation"),
    # Translators: the boxed game of that name.
    "mensch": N_("Mensch ärgere Dich nicht"),
}
