"""Whole games and their mishaps, for a table that never looks at the screen."""

import re
from random import Random

import pytest

from tests.support.games import game_at, new_setup
from tests.support.listening import hear, rolls_as_spoken, speaking
from tests.support.tour import FLOWS, flow, keys_of
from wahoo_pi.config.settings import Kiosk, Outputs, Speech
from wahoo_pi.devices.outputs import length
from wahoo_pi.rules.board import BASE, CENTER
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import PRESETS, Rules
from wahoo_pi.ui.signals import Key, Press, Sound
from wahoo_pi.words.spoken import sentences

STEP, TRACK, TURN_OFF = 14, 56, 54

# What the listener knows of each language. It is written out here, not taken from the catalog.
EARS = {
    "en": {
        "colors": ["red", "blue", "green", "yellow"],
        "rolled": r"(\w+) rolled a \d",
        "helps": r"move for (\w+)",
        "lands": r"(.+ marble.*?) (?:lands at|goes into the|goes back to) (.+)",
        "bumped": r"(\w+) goes back to base",
        "button": r"(?:^|[.?] )(?:button|press) (\d)",
        "won": r" wins?!",
        "track": r"(?:(\w+) spaces? (before|after) )?the (\w+) start",
        "home": r"home space number (\d)",
        "words": "one two before center base new front back middle second third track",
    },
    "pt-BR": {
        "colors": ["vermelho", "azul", "verde", "amarelo"],
        "rolled": r"(\w+) tirou \d",
        "helps": r"jogue pelo (\w+)",
        "lands": r"(.+ peça.*?) (?:vai para|volta para) (.+)",
        "bumped": r"o (\w+) volta para a base",
        "button": r"(?:^|[.?] )(?:o botão|botão|aperte) (\d)",
        "won": r" (venc|ganh)\w+!",
        "track": r"(?:(\w+) casas? (antes|depois) da )?saída do (\w+)",
        "home": r"casa (\d) da chegada",
        "words": "uma duas antes centro base nova frente trás meio segunda terceira pista",
    },
}


class Listener:
    """Keeps a standard board from sentences alone. It knows the wood, and none of the rules."""

    def __init__(self, language):
        self.ear = EARS[language]
        self.english = dict(
            zip(self.ear["words"].split(), EARS["en"]["words"].split(), strict=True)
        )
        self.wood = [[BASE] * 4 for _ in range(4)]
        self.seat = self.landed_on = None
        self.met = set()

    def follow(self, text):
        ear = self.ear
        for sentence in re.split(r"[.!?] ?", text.lower()):
            if found := re.fullmatch(ear["rolled"], sentence):
                self.seat = ear["colors"].index(found[1])
            elif found := re.fullmatch(ear["helps"], sentence):
                self.seat = ear["colors"].index(found[1])
                self.met.add("help")
            elif found := re.fullmatch(ear["bumped"], sentence):
                self.bump(ear["colors"].index(found[1]))
            elif found := re.fullmatch(ear["lands"], sentence):
                self.landed_on = self.place(found[2])
                marbles = self.wood[self.seat]
                marbles[marbles.index(self.marble(found[1]))] = self.landed_on

    def words(self, text):
        words = {self.english[word] for word in text.split() if word in self.english}
        self.met |= words
        return words

    def place(self, text):
        words = self.words(text)
        if found := re.search(self.ear["home"], text):
            return TURN_OFF + int(found[1])
        if found := re.fullmatch(self.ear["track"], text):
            count = 1 if "one" in words else 2 if "two" in words else int(found[1] or 0)
            start = STEP * (self.ear["colors"].index(found[3]) - self.seat)
            return (start + (-count if "before" in words else count)) % TRACK
        (word,) = words
        return {"center": CENTER, "base": BASE}[word]

    def marble(self, name):
        words = self.words(name)
        racing = sorted((at for at in self.wood[self.seat] if 0 <= at <= TURN_OFF), reverse=True)
        if "new" in words:
            return BASE
        if not words or "center" in words:
            return self.place(name)
        (word,) = words
        assert len(racing) == {"track": 1, "middle": 3}.get(word, len(racing))
        return racing[{"back": -1, "middle": 1, "second": 1, "third": 2}.get(word, 0)]

    def bump(self, other):
        there = self.landed_on
        if there != CENTER:
            there = (there + STEP * (self.seat - other)) % TRACK
        self.wood[other][self.wood[other].index(there)] = BASE
        self.met.add("bump")


@pytest.mark.slow
@pytest.mark.parametrize("language", EARS)
@pytest.mark.parametrize(
    ("rules", "must_meet"),
    [
        (Rules(shortcut=True, corner_hopping=True), {"center", "bump", "middle", "before"}),
        (PRESETS["partners"], {"help", "bump", "middle"}),
    ],
    ids=["shortcut", "partners"],
)
def test_a_listener_keeps_the_wood_and_finishes_the_game(language, rules, must_meet):
    listener, rng = Listener(language), Random(2)
    with speaking(Game.start(new_setup(rules=rules)), language=language) as rig:
        text = hear(rig)
        for _ in range(5000):
            if re.search(listener.ear["won"], text):
                break
            text = hear(rig, rng.choice(re.findall(listener.ear["button"], text.lower()) or "r"))
            listener.follow(text)
            marbles = rig.snapshot.game.position.marbles
            assert list(map(sorted, listener.wood)) == list(map(sorted, marbles)), text
        assert rig.snapshot.game.state.over
    assert listener.met >= must_meet


@pytest.mark.parametrize("language", EARS)
@pytest.mark.parametrize("key", "1234")
def test_a_listener_tells_four_marbles_on_the_track_apart(language, key):
    listener = Listener(language)
    listener.wood[0] = [40, 30, 20, 10]
    with speaking(game_at("40,30,20,10/-/b,b,b,b/- 1"), faces=[3], language=language) as rig:
        listener.follow(f"{hear(rig, 'r')} {hear(rig, key)}")
        assert tuple(listener.wood[0]) == rig.snapshot.game.position.marbles[0]


BUMP = "10,3,b,b/-/b,b,b,b/28,b,b,b 1"  # a 4 takes red's front marble to yellow's


def test_a_brief_turn_has_the_face_the_marble_the_bump_and_who_is_next():
    with speaking(game_at(BUMP), Speech.BRIEF, [4, 2]) as rig:
        assert hear(rig, "r") == "4. Press 1 or 2."
        assert hear(rig, "1") == "Front marble. Yellow goes back to base. Now green."
        assert hear(rig, "r") == "2. No move. Now yellow."


def test_a_brief_move_into_the_center_and_its_repeat_take_few_words():
    game = game_at("3,b,b,b/-/b,b,b,b/- 1", rules=PRESETS["shortcut"])
    with speaking(game, Speech.BRIEF, [3]) as rig:
        assert hear(rig, "r") == "3. 1: track. 2: center."
        assert hear(rig, "2") == "Into center. Now green."
        assert hear(rig, "m").startswith(
            "The last move was: Red rolled a 3. The marble on the track goes into the center. "
            "Green plays next. Menu."
        )


def test_roll_at_a_choice_asks_by_name_which_was_moved():
    with speaking(game_at(BUMP), Speech.BRIEF, [4]) as rig:
        assert hear(rig, "rr") == (
            "Red, which did you move? Button 1 moves the front marble. It bumps yellow. "
            "Button 2 moves the back marble."
        )


@pytest.mark.parametrize(
    ("name", "said"), [("AJ", "A-J"), ("JFK Silva", "J-F-K Silva"), ("ANA", "ANA"), ("Al", "Al")]
)
def test_initials_are_spelled_out(name, said):
    with speaking(game_at(BUMP, names=(name, "", "", "")), faces=[4]) as rig:
        assert hear(rig, "r").startswith(f"{said} rolled a 4.")


def test_menu_says_the_turn_again_in_full_and_changes_nothing():
    with speaking(game_at(BUMP), Speech.FULL, [4]) as rig:
        hear(rig, "r1")
        game = rig.snapshot.game
        assert hear(rig, "m").startswith(
            "The last move was: Red rolled a 4. The front marble lands at the blue start. "
            "It was at 4 spaces before the blue start. Yellow goes back to base. "
            "Green plays next. Menu. Press 1: Undo."
        )
        assert hear(rig, "m") == "Green plays next."
        assert rig.snapshot.game is game


def test_menu_tells_a_bump_that_a_stray_roll_cut_short():
    with speaking(game_at(BUMP), Speech.BRIEF, [4, 2]) as rig:
        assert re.search("Yellow goes back to base.*Green rolled a 2", hear(rig, "r1rm"))


def test_a_refusal_and_an_undo_can_be_followed():
    with speaking(game_at(BUMP), Speech.BRIEF, [4]) as rig:
        assert hear(rig, "r3") == "A new marble. Can't move. Needs 1 or 6."
        pages = hear(rig, "1m1") + hear(rig, "r")
        assert "Red. From blue start. Back to 4 spaces before the blue start." in pages
        assert "Yellow. From base. Back to the blue start." in pages


def test_a_dropped_press_is_told_and_the_roll_is_not_lost():
    with speaking(game_at(BUMP), Speech.BRIEF, [4]) as rig:
        hear(rig)
        rig.tap("r")
        assert hear(rig, "1") == "Too soon. Wait, then press again. 4. Press 1 or 2."


def test_the_lock_can_be_opened_by_ear():
    with speaking(game_at(BUMP)) as rig:
        text = hear(rig, "m4r32")
        for _ in range(5):
            text = hear(rig, re.search(r"Press (\w)\w*:", text)[1].lower())
        assert text == "Red plays next."


def test_names_and_colors_are_whole():
    names, colors = ("Maria Aparecida", "", "", ""), ("midnight purple", "blue", "green", "yellow")
    with speaking(game_at("0,b,b,b/-/b,b,b,b/- 1", names=names, colors=colors), faces=[3]) as rig:
        text = hear(rig, "r") + hear(rig, "m21")
    assert "Maria Aparecida rolled a 3" in text
    assert text.count("3 spaces after the midnight purple start") == 2


def test_a_press_from_any_source_is_spoken():
    with speaking(game_at(BUMP), Speech.BRIEF, [4]) as rig:
        hear(rig)
        rig.hardware.inbox.post(Press(Key.ROLL, rig.now))
        assert hear(rig).endswith("4. Press 1 or 2.")


def test_the_demo_is_quiet_and_a_visitor_is_spoken_to():
    with speaking(kiosk=Kiosk(enabled=True)) as rig:
        rig.wait(20)
        assert not rig.audio.made
        assert "Get both marbles home before the robot" in hear(rig, "r")
        assert "rolled a" in hear(rig, "r")


def test_the_voice_is_set_on_the_device_and_the_self_test_speaks_when_it_is_off():
    with speaking() as rig:
        voice = re.search(r"(\d): Voice", hear(rig, "m2"))[1]
        assert hear(rig, voice + "2") == "Volume: 5."
        assert hear(rig, "3") == "Speed: fast."
        assert hear(rig, "1") == ""
        rig.restart()
        assert rig.snapshot.chosen.speech is Speech.OFF
        assert hear(rig, "m2r2rr1234m") == ""
        assert hear(rig, "r").startswith("Hear this?")


def test_the_voice_waits_for_the_buzzer_and_stops_for_it():
    with speaking(game_at(BUMP), faces=[4], outputs=Outputs(buzzer=12)) as rig:
        rig.press("r")
        question, pressed = rig.audio.played[-1], rig.now
        hear(rig, "1")
        assert question.stopped == pressed < question.ends
        assert rig.audio.played[0].began >= pressed + length(Sound.BUMP)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in FLOWS if name != "kiosk"])
def test_every_screen_of_the_tour_can_be_said(name, caplog):
    for scene in flow(name).GALLERY + flow(name).BYWAYS:
        game = scene.position and game_at(
            scene.position, scene.board, scene.rules, **(scene.setup or {})
        )
        with speaking(game, faces=scene.faces, rules=scene.rules) as rig:
            for key in keys_of(scene):
                rig.press(key)
    assert "No voice" not in caplog.text


def test_a_team_wins_in_the_plural():
    game = game_at("h4,h3,h2,54/0,b,b,b/h4,h3,h2,h1/0,b,b,b 1", rules=PRESETS["partners"])
    with speaking(game, faces=[1]) as rig:
        assert hear(rig, "r").endswith("Red and green win!")


def test_a_win_that_play_goes_on_after_is_said_as_it_is_shown():
    game = game_at("h4,h3,h2,54/0,b,b,b/0,b,b,b/- 1", rules=Rules(play_on=True))
    with speaking(game, faces=[1]) as rig:
        assert hear(rig, "r").endswith("Game won! Blue plays next.")


def test_a_marble_is_mended_by_ear():
    with speaking(game_at("12,b/-/b,b/- 1")) as rig:
        heard = hear(rig, "m")
        for words in "Press (.): Board", "Press (.): red", "(.): two spaces before the blue start":
            heard = hear(rig, re.search(words, heard, re.IGNORECASE)[1])
        heard = hear(rig, re.search("Press (.): 5 forward", heard)[1])
        assert heard.startswith("Red. 3 spaces after the blue start. Press ROLL: it's here.")
        assert hear(rig, "r") == "Red plays next."
        assert rig.snapshot.game.position.marbles[0] == (17, -1)


def test_coming_back_is_said_without_the_old_order():
    with speaking(game_at("12,b/-/b,b/- 1"), faces=[3]) as rig:
        rig.press("r")
        rig.audio.played.clear()
        rig.restart()
        heard = hear(rig)
        assert heard.startswith("Coming back. Red, green. Press ROLL: green rolls.")
        assert "start" not in heard + hear(rig, "m")
        assert "to one space after the blue start" in hear(rig, "m3")


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_nine_in_ten_sentences_of_a_brief_game_are_made_before_it_begins(language):
    game = Game.start(new_setup())
    with speaking(game, Speech.BRIEF, language=language) as rig:
        rig.wait(10)
        ahead = {job.text for job in rig.audio.made}
    rolls = rolls_as_spoken(game, Speech.BRIEF, language, seed=1)
    said = [each for roll in rolls for text in roll for each in sentences(text)]
    assert len(ahead) <= 40 and sum(each in ahead for each in said) >= 0.9 * len(said)
