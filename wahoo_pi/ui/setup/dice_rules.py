"""These lines of set-up hold the rules of dice and turns: the dice, extra rolls and seats."""

from functools import partial

from wahoo_pi.config.preferences import DEVICE_SETTINGS
from wahoo_pi.rules.board import BOARDS, MAX_SEATS, STANDARD
from wahoo_pi.rules.dice import DOUBLES, ExtraRoll
from wahoo_pi.rules.house_rules import Faces
from wahoo_pi.ui.lists import (
    MenuPage,
    Option,
    face_options,
    opens,
    setting_option,
    step_setting,
)
from wahoo_pi.ui.state import UiState, View


def options(ui: UiState) -> list[Option]:
    seats = ui.preferences.board.seats
    return [
        dice_option(ui),
        setting_option(ui, "extra_roll")._replace(action=opens(partial(_extra_rolls, ui.view))),
        Option(ui.say("Players"), _other_seats, ui.say("up to {count}", count=seats)),
    ]


def dice_option(ui: UiState) -> Option:
    return setting_option(ui, "dice")._replace(action=_other_dice)


def _other_dice(ui: UiState) -> UiState:
    """One die rolls no doubles, so a six takes their place."""
    if ui.preferences.dice == 2 and ui.preferences.extra_roll == DOUBLES:
        return ui.preferring(ui.preferences._replace(dice=1, extra_roll=(6,)))
    return step_setting("dice", ui)


def _other_seats(ui: UiState) -> UiState:
    """Change to six seats, or back to the family's own board."""
    chosen = ui.preferences
    own = (chosen.counted_board, ui.settings.table.board, STANDARD)
    smaller = next(board for board in own if board and board.seats < MAX_SEATS)
    board = BOARDS["six"] if chosen.board.seats < MAX_SEATS else smaller
    return ui.preferring(chosen.on_board(board))


def _extra_rolls(then: View | None, ui: UiState) -> MenuPage:
    say, setting = ui.say, DEVICE_SETTINGS["extra_roll"]

    def pick(extra_roll: ExtraRoll, ui: UiState) -> UiState:
        dice = 2 if extra_roll == DOUBLES else ui.preferences.dice
        return ui.preferring(ui.preferences._replace(extra_roll=extra_roll, dice=dice)).show(then)

    usual = [Option(setting.in_words(say, each), partial(pick, each)) for each in setting.values()]
    return MenuPage(say(setting.label), [*usual, Option(say("Other faces..."), opens(_faces))])


def _faces(ui: UiState) -> MenuPage:
    say, extra_roll = ui.say, ui.preferences.extra_roll
    faces = () if extra_roll == DOUBLES else extra_roll

    def keep(faces: Faces, ui: UiState) -> UiState:
        return ui.preferring(ui.preferences._replace(extra_roll=faces))

    return MenuPage(say("Extra roll"), face_options(say, faces, keep))
