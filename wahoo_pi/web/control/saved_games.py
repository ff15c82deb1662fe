"""Lists the saved games and the standings, from the summaries that the box itself shows."""

from typing import Final

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Period, Player
from wahoo_pi.records.summary import Summary
from wahoo_pi.ui.games import PERIODS, how_far
from wahoo_pi.web.control.box import SavedGames
from wahoo_pi.words import colors
from wahoo_pi.words.language import N_, Say
from wahoo_pi.words.vocabulary import BOT_NAMES, WholeWords

GAMES_A_PAGE: Final = 50

_COLUMNS: Final = {
    "wins": N_("Wins"),
    "finished": N_("Finished"),
    "seconds": N_("Second places"),
    "thirds": N_("Third places"),
    "streak": N_("Wins in a row"),
    "best_streak": N_("Most in a row"),
    "bumps": N_("Bumps given"),
    "bumped": N_("Bumps taken"),
}


def page(saved: SavedGames, before: int | None) -> tuple[list[int], int | None]:
    """Return a page of the games in which somebody moved, newest first, and the next `before`."""
    begun = (n for n, each in saved.summaries.items() if each and each.begun)
    numbers = sorted((n for n in begun if before is None or n < before), reverse=True)
    return numbers[:GAMES_A_PAGE], numbers[GAMES_A_PAGE - 1] if numbers[GAMES_A_PAGE:] else None


def games(
    say: Say, roster: Roster, saved: SavedGames, started: dict[int, int]
) -> list[dict[str, object]]:
    """Describe each game whose start time is given."""
    return [
        _game(say, roster, summary)
        | {
            "number": number,
            "started": time,
            "current": number == saved.current,
            "takeUp": {"do": "take_up", "game": number} if number in saved.unfinished else None,
        }
        for number, time in started.items()
        if (summary := saved.summaries[number])
    ]


def standings(say: Say, saved: SavedGames) -> dict[str, object]:
    """Leave out a column in which nobody has ever scored, as some games have no bumps or places."""
    ever = [score for _, score in saved.standings.ranked(Period.EVER)]
    columns = [name for name in _COLUMNS if any(getattr(score, name) for score in ever)]
    return {
        "columns": [say(_COLUMNS[name]) for name in columns],
        "periods": [
            {
                "label": say(label),
                "rows": [
                    {"name": _name(say, player), "figures": [getattr(score, f) for f in columns]}
                    for player, score in saved.standings.ranked(period)
                    if score.finished
                ],
            }
            for period, label in PERIODS.items()
        ],
    }


def _game(say: Say, roster: Roster, summary: Summary) -> dict[str, object]:
    game = summary.latest
    words, hues = WholeWords.of(say, roster.named(game)), colors.hues(game.setup.colors)
    names = {
        seat: say(BOT_NAMES[bot]) if (bot := game.last.bots[seat]) else words.whole_name(seat)
        for seat in game.position.playing
    }
    if winners := game.state.winners:
        title = say("Won by {who}", who=" + ".join(dict.fromkeys(map(names.__getitem__, winners))))
    else:
        title = how_far(say, game)
    players = [{"name": name, "hue": hues[seat]} for seat, name in names.items()]
    has_chart = not game.setup.dice
    return {"title": title, "players": players, "rolls": summary.rolls, "hasChart": has_chart}


def _name(say: Say, player: Player) -> str:
    if player.kind == "color":
        return colors.color_name(say, player.name)
    return say(BOT_NAMES[player.name]) if player.kind == "bot" else player.name
