"""Every sentence that a player reads goes through the catalogue."""

import asyncio
import gettext
import pickle
import re
import shutil
import string
import subprocess
import sys
import threading

import pytest
from hypothesis import given, settings

from scorpion import (
    VARIANTS,
    Card,
    Column,
    Deal,
    Game,
    IllegalMoveError,
    InvalidValueError,
    Move,
    View,
    language,
)
from scorpion._values._cards import DECK
from scorpion._values._language import LANGUAGES
from scorpion.data import to_data
from scorpion.render import card_svg, svg, text
from scorpion.session import Session
from scorpion.solver import solve
from scorpion.store import Store
from tools import generate

from ..kit.positions import any_states, deal, run, table
from ..kit.requests import five

NINE = Card.parse("9H")
SHOWN_KEYS = ("message", "spoken", "title", "paragraphs", "figure")


class Pseudo(gettext.NullTranslations):
    """It knows only the template's messages, and writes them with no Latin letter."""

    known = frozenset(message.id for message in generate.read(generate.TEMPLATE))

    def gettext(self, message):
        return self.disguised(message) if message in self.known else message

    def ngettext(self, singular, plural, count):
        return self.disguised(plural) if (singular, plural) in self.known else plural

    def disguised(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", message)


def shown(data, is_shown=False):
    """The text in a reply that is meant for the player."""
    if isinstance(data, dict):
        for key, value in data.items():
            # The name of some rules is their text, which is a format.
            yield from shown(value, key in SHOWN_KEYS or (key == "name" and "title" not in data))
    elif isinstance(data, list):
        for item in data:
            yield from shown(item, is_shown)
    elif is_shown and data:
        yield data


def escaped_words(texts):
    return {word for each in texts for word in re.findall("[A-Za-z]{2,}", each)}


def requests_through_a_game(session):
    yield from ({"do": name} for name in ("rules", "undo", "redo", "odds"))
    for _ in range(6):
        for column in range(3):
            place = {"kind": "column", "index": column}
            yield {"do": "look", "then": [{"from": place, "row": 4, "to": place | {"index": 3}}]}
            yield {"do": "look", "then": [{"text": f"{column + 1}"}]}
        yield {"do": "hint"}
        for move in session.view.legal_moves()[-1:]:
            yield {"do": "move", "text": str(move)}
    yield {"do": "move", "text": "?"}
    yield {"do": "state", "version": 0}
    yield from ({"do": name} for name in ("verdict", "review", "solution", "take_back"))


@pytest.mark.parametrize("rules", VARIANTS)
def test_no_word_escapes_in_playing_hinting_and_reviewing(rules):
    session = Session(Game(Deal.numbered(5, rules)), timeout=0.05)
    with language(Pseudo()):
        texts = [
            words
            for asked in requests_through_a_game(session)
            for words in shown(session.handle(asked))
        ]
        picture = svg(session.game.state, title="", reveal=True) + card_svg(None)
    assert len(texts) > 1000
    assert escaped_words([*texts, *re.findall(">([^<]+)<", picture)]) == set()


def test_no_word_escapes_from_a_win_a_knot_or_a_refusal_of_the_host():
    ending = Session(Game(table("KH QH", "2H AH", run("H", 11, 3))))
    store = Store(peeking=False, sharing=False, rules=["wasp"])
    with language(Pseudo()):
        replies = [ending.handle({"do": "move", "text": move}) for move in ("JH", "2H", "2H")]
        replies += [Session(Game(deal(13))).handle({"do": do}) for do in ("hint", "review")]
        replies += [store.handle("ada", {"do": do}) for do in ("review", "share", "delete")]
        replies += [store.handle("ada", {"do": "state", "game": "?"})]
        replies += [five().handle({"do": "load", "code": "?"})]
        knots = filter(None, (solve(deal(number)).reason for number in range(1, 200)))
        links = [str(part) for knot in knots for part in (knot, *knot.links)]
    assert escaped_words([*shown(replies), *links]) == set()


def test_the_pseudo_language_would_show_up_a_word():
    assert {"column", "hearts"} <= escaped_words(shown(five().handle({"do": "hint"})))


def test_the_template_and_the_compiled_catalogues_are_not_stale():
    messages = {message.id for message in generate.template()}
    assert Pseudo.known == messages
    assert [path.parents[1].name for path in generate.TRANSLATIONS] == sorted({*LANGUAGES} - {"en"})
    for path in generate.TRANSLATIONS:
        assert {message.id for message in generate.read(path)} == messages
        with path.with_suffix(".mo").open("rb") as file:
            compiled = gettext.GNUTranslations(file)
        for message in filter(lambda each: each.id, generate.read(path)):
            if message.pluralizable:
                assert tuple(compiled.ngettext(*message.id, n) for n in (1, 2)) == message.string
            else:
                assert compiled.gettext(message.id) == message.string


@pytest.mark.parametrize("path", generate.TRANSLATIONS, ids=lambda path: path.parents[1].name)
def test_a_shipped_translation_has_every_message_with_its_fields(path):
    def fields(form):
        return {field for _, field, _, _ in string.Formatter().parse(form) if field}

    assert "model-translated" in generate.read(path).header_comment
    for message in filter(lambda each: each.id, generate.read(path)):
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else None
        for english, translated in pairs or [(message.id, message.string)]:
            assert (bool(translated), fields(translated)) == (True, fields(english)), english


@pytest.mark.parametrize("name", ["de", "DE", "de-AT", "de_DE.UTF-8", "de-DE-u-co-phonebk"])
def test_german_has_whole_sentences_and_plurals(name):
    with language(name):
        moved, turned = deal(5).events(deal(5).parse_move("5H"))
        assert moved.message == "5♥ zieht mit 3 Karten darauf von Spalte 1 nach Spalte 3"
        assert turned.spoken == "Kreuz-Drei wird in Spalte 1 aufgedeckt"
        one_hidden = table("<AH> 2H", run("H", 13, 3)).describe_place(Column(0))
        assert one_hidden == "Spalte 1: 1 verdeckte Karte, Herz-Zwei"
    assert NINE.name == "nine of hearts"


def test_a_refusal_is_spoken_in_the_language_that_it_was_made_in():
    with language("de"):
        refused = deal(5).why_illegal(Move.parse("1.4>2"))
    assert refused.spoken == "Herz-Fünf kann nicht auf Karo-Sechs, sondern braucht Herz-Sechs"
    assert pickle.loads(pickle.dumps(refused)).spoken == refused.spoken


@settings(max_examples=15)
@given(any_states)
def test_what_the_library_says_of_a_move_in_german_reads_back(state):
    with language("de"):
        for move in state.legal_moves()[:3]:
            assert state.parse_move(state.describe(move)) == move
            assert state.parse_move(state.describe(move, spoken=True)) == move


def test_cards_are_read_by_their_german_names_and_still_by_their_english_ones():
    with language("de"):
        assert tuple(Card.parse(card.name) for card in DECK) == DECK
        assert deal(5).parse_move("herz-fünf") == deal(5).parse_move("five of hearts")


def test_stored_formats_and_messages_for_programmers_stay_as_they_are():
    def stored():
        session = five()
        session.play(Move.parse("tail"))
        with pytest.raises(InvalidValueError) as wrong:
            View.parse(": KH KH\n: QH")
        views = text(session.view), text(session.view, compact=True), to_data(session.view)
        return session.game.to_text(), session.game.to_code(), views, str(wrong.value)

    with language(Pseudo()):
        translated = stored()
    assert translated == stored()


def test_the_choice_holds_for_one_thread_or_task():
    async def name_in(choice):
        with language(choice):
            await asyncio.sleep(0)
            return NINE.name

    async def both():
        return await asyncio.gather(name_in("de"), name_in("en"))

    assert asyncio.run(both()) == ["Herz-Neun", "nine of hearts"]
    entered, may_leave = threading.Event(), threading.Event()

    def wait_in_german():
        with language("de"):
            entered.set()
            may_leave.wait()

    threading.Thread(target=wait_in_german).start()
    entered.wait()
    name = NINE.name
    may_leave.set()
    assert name == "nine of hearts"


def test_a_request_names_its_language_and_an_unknown_one_is_answered_in_english():
    for handle in (five().handle, lambda request: Store().handle("ada", request)):
        reply = handle({"do": "undo", "language": "de"})
        assert reply["error"]["message"] == "es gibt keinen Zug zum Zurücknehmen"
        assert reply["state"]["rules"]["title"] == "Skorpion"
        for name in ("pt-BR", "../de", "", "*", "de" * 1000):
            with language("de"):
                reply = handle({"do": "state", "language": name})
            assert (reply["ok"], reply["state"]["rules"]["title"]) == (True, "Scorpion")
        assert "must be a string" in handle({"do": "state", "language": 7})["error"]["message"]


def test_a_program_that_asks_for_an_unknown_language_is_told():
    with pytest.raises(InvalidValueError, match="no language 'xx'; use en, de"):
        language("xx")


@pytest.mark.parametrize(
    ("folder", "asked", "is_found"),
    [
        ("gsw", "gsw-CH", True),
        ("zh_Hant", "zh-hant-TW", True),
        ("pt_BR", "PT-br-x-bahia", True),
        ("fr_FR", "fr", True),
        ("zh_Hant", "zh", False),
        ("pt_BR", "pt-AO", False),
    ],
)
def test_a_hosts_catalogue_is_found_by_dropping_subtags(tmp_path, folder, asked, is_found):
    messages = tmp_path / folder / "LC_MESSAGES"
    messages.mkdir(parents=True)
    shutil.copy(generate.TRANSLATIONS[0].with_suffix(".mo"), messages)
    before = gettext.bindtextdomain("scorpion")
    gettext.bindtextdomain("scorpion", tmp_path)
    try:
        reply = five().handle({"do": "state", "language": asked})
    finally:
        gettext.bindtextdomain("scorpion", before)
    assert reply["state"]["rules"]["title"] == ("Skorpion" if is_found else "Scorpion")


def test_a_slip_in_a_catalogue_gives_english_and_a_warning():
    class Slipshod(gettext.NullTranslations):
        def gettext(self, message):
            return message.replace("{card}", "{carte}")

    with language(Slipshod()), pytest.warns(UserWarning, match="carte"):
        with pytest.raises(IllegalMoveError, match=r"^5♥ cannot go on 6♦"):
            deal(5).parse_move("5H>2")


def test_english_loads_no_catalogue():
    script = "import sys, scorpion; scorpion.Card.parse('9H').name; print('gettext' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
