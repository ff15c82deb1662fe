"""The page's fixed texts, by the names that its files ask for."""

from wahoo_pi.words.language import Say


def labels(say: Say) -> dict[str, str]:
    return _for_watching(say) | _for_control(say)


def _for_watching(say: Say) -> dict[str, str]:
    return {
        "board": say("The board"),
        "players": say("Players"),
        "sitHere": say("Tap your color to turn the board to your seat."),
        "yourTurn": say("your turn"),
        "choices": say("What each key would do"),
        "history": say("Last moves"),
        "speak": say("Read aloud"),
        "fullScreen": say("Full screen"),
        "gone": say("The device is not answering. Trying again..."),
        "full": say("Too many people are watching. Trying again..."),
        "review": say("Whole game"),
        "live": say("Back to the game"),
        "past": say("Looking back"),
        "race": say("The race"),
        "raceChart": say("How far each color had come after each move"),
        "chances": say("Chance to win"),
        "chancesChart": say("Each color's chance to win after each move, by the expert robot"),
        "turningPoints": say("Turning points"),
        "move": say("Move"),
        "first": say("First move"),
        "previous": say("Previous move"),
        "next": say("Next move"),
        "last": say("Last move"),
    }


def _for_control(say: Say) -> dict[str, str]:
    return {
        "controls": say("Your move"),
        "tools": say("More to do"),
        "playHere": say("Play from this phone"),
        "pairHow": say(
            "On the box, press MENU and find Phones. Choose the Wi-Fi that this phone is on. "
            "Then scan its QR code, or type its code here."
        ),
        "code": say("Code"),
        "pair": say("Pair this phone"),
        "close": say("Close"),
        "cancel": say("Cancel"),
        "wait": say("One moment..."),
        "silence": say("The device did not answer. Look at the board before you try again."),
        "undo": say("Undo"),
        "tapMarble": say("Tap a marble, or where it goes."),
        "tapOtherEnd": say("Now tap the other end of the move."),
        "stays": say("That marble cannot move:"),
        "fix": say("Fix the board"),
        "fixHow": say("Drag each marble to where it really is."),
        "fixFollows": say("The game has moved on, and your fix has followed it. Check the board."),
        "fixDropped": say("The game has changed, so your fix was not sent."),
        "marble": say("Which marble"),
        "place": say("Where it is"),
        "whoseTurn": say("Whose turn"),
        "sameTurn": say("as it was"),
        "sendFix": say("Send the fix"),
        "notThere": say("That color cannot stand there."),
        "newGame": say("New game"),
        "boardShape": say("Board"),
        "marblesEach": say("Marbles each"),
        "die": say("Die"),
        "deviceDie": say("the box's"),
        "ownDie": say("our own"),
        "seat": say("Seat"),
        "color": say("Color"),
        "player": say("Player"),
        "name": say("Name"),
        "whoIs": say("Who is this?"),
        "somebodyNew": say("Somebody new"),
        "mended": say("{name}, with the name mended", name="{name}"),
        "paint": say("The colors around the board"),
        "paintHow": say("Change these only to match your wooden board, in the order of play."),
        "rules": say("Rules"),
        "everyRule": say("Rule by rule"),
        "putAside": say("A game under way is put aside, not lost."),
        "start": say("Start the game"),
        "games": say("Standings and games"),
        "savedGames": say("Saved games"),
        "noGames": say("No game has been saved yet."),
        "olderGames": say("Older games"),
        "rolls": say("Rolls"),
        "inPlay": say("on the table now"),
        "takeUp": say("Take it up"),
        "chart": say("Chart and moves"),
        "download": say("Download"),
    }
