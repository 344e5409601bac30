"""Every reader of outside input, with a sample and the check that it must pass on any text."""

import contextlib
import json
import tempfile
from itertools import zip_longest
from pathlib import Path

from scorpion import Card, Deal, Game, GameState, Move, Rules, ScorpionError, View, data
from scorpion._text._codes import _checksum
from scorpion.bots import read_standings
from scorpion.bots._arena._results_file import _fields_of
from scorpion.bots._arena._standings import Match
from scorpion.session import Session
from scorpion.store import Store
from scorpion.store._old_record import import_old_record
from scorpion.store._store import resources_of
from scorpion.survey import read_outcomes
from scorpion.survey._outcomes import row_of

from .positions import CASES, case, deal, run, table

FIXTURES = Path(__file__).parents[1] / "fixtures"
_BUSY = deal(1, "scorpion-head decks=2 sizes=25,25,25,25,0 face_down=1,1,1,1,0 cells=6")
_LATE = table(
    f"<AS> {run('H', 13, 2)}", "AH", run("S", 13, 3), rules="farmers-wife build=suit", cells="2S -"
)


def _json(text):
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _data_reader(read):
    return lambda text: read(_json(text)), lambda value: json.dumps(data.to_data(value))


def _from_file(read):
    def read_text(text):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "results")
            path.write_bytes(text.encode(errors="surrogatepass"))
            return read(path)

    return read_text


def _write_survey(outcomes):
    header = {"scorpion_survey": 1, "rules": "scorpion", "max_positions": 1}
    return "\n".join(map(json.dumps, [header, *map(row_of, outcomes)]))


def _read_arena(path):
    standings = read_standings(path)
    for standing in standings.values():
        assert str(standing).startswith("won " if standing.games else "no games")
        for result in standing.results:
            assert result.to_game().moves == result.moves
    return standings


def _write_arena(standings):
    rules = next((standing.rules for standing in standings.values()), Rules())
    lines = [{"scorpion_arena": 1, "rules": str(rules), "max_positions": 1}]
    for bot, standing in standings.items():
        verdicts = ["winnable"] * standing.winnable + ["unknown"] * standing.unknown
        lines.append(_fields_of(bot, Match(1, "unwinnable", None)))
        for result, verdict in zip_longest(standing.results, verdicts, fillvalue="unwinnable"):
            lines.append(_fields_of(bot, Match(result.number, verdict, result)))
    return "\n".join(map(json.dumps, lines))


def _read_forged_code(body):
    """Random damage never gets past the checksum, so this gives any text the right one."""
    return Game.from_code(body + _checksum(body) if body.isascii() else body)


def _read_old_record(text):
    """Its totals, which are all that can be written back in that form."""
    store = Store()
    import_old_record(resources_of(store), "ada", "web.json", lambda: text)
    return store.export_player("ada")["balances"]


def _write_old_record(balances):
    totals = {
        Rules.parse(row["rules"]).title: row
        | {"bestStreak": row["best_streak"], "bestTime": row["best_seconds"]}
        for row in balances
    }
    return json.dumps({"statistics": totals})


def _read_export(text):
    store = Store(clock=lambda: 0)
    store.import_player("ada", _json(text))
    return store.export_player("ada")


def _read_session(text):
    return Session.from_data(_json(text), clock=lambda: 0).to_data()


_CODES = (FIXTURES / "share-codes-1.txt").read_text().split()[1::2]
_ARENA = "".join((FIXTURES / "arena-1.jsonl").read_text().splitlines(keepends=True)[:3])

# name: read, write, a valid sample
READERS = {
    "card": (Card.parse, str, "10♥"),
    "move": (Move.parse, str, "2.5>4"),
    "typed move": (_BUSY.parse_move, _BUSY.describe, "column 1 to cell 5"),
    "deal number": (Deal.numbered, lambda dealt: str(dealt.number), "ms617"),
    "rules": (Rules.parse, str, "wasp runs=stay cells=3 refill_cells=no face_down=1,1,1,0,0,0,0"),
    "position": (GameState.parse, GameState.to_text, deal(1).to_text()),
    "late position": (GameState.parse, GameState.to_text, _LATE.to_text()),
    "view": (View.parse, View.to_text, _LATE.view().to_text()),
    "printed table": (View.parse, View.to_text, str(_LATE)),
    "rows": (View.parse, View.to_text, case("typed-row-by-row")),
    "saved game": (Game.parse, Game.to_text, (FIXTURES / "format-1-numbered.txt").read_text()),
    "tagged game": (Game.parse, Game.to_text, (FIXTURES / "format-2-tags.txt").read_text()),
    "share code": (Game.from_code, Game.to_code, Game(_LATE).to_code()),
    "forged code": (_read_forged_code, lambda game: game.to_code()[:-5], _CODES[1][:-5]),
    "forged puzzle code": (_read_forged_code, lambda game: game.to_code()[:-5], _CODES[2][:-5]),
    "view data": (*_data_reader(data.view_from_data), json.dumps(data.to_data(_LATE.view()))),
    "move data": (*_data_reader(data.move_from_data), '"c1>4"'),
    "event data": (
        *_data_reader(data.event_from_data),
        json.dumps(data.to_data(_LATE.events(_LATE.parse_move("AH"))[0])),
    ),
    "survey": (
        _from_file(lambda path: list(read_outcomes(path))),
        _write_survey,
        (FIXTURES / "survey-1.jsonl").read_text(),
    ),
    "arena": (_from_file(_read_arena), _write_arena, _ARENA),
    "session data": (_read_session, json.dumps, (FIXTURES / "session-1.json").read_text()),
    "page record": (_read_old_record, _write_old_record, (CASES / "web-1.1.json").read_text()),
    "export": (_read_export, json.dumps, (FIXTURES / "export-1.json").read_text()),
}


def check(name, text):
    """Any text gives a value or a ScorpionError, and a value survives being written and read."""
    read, write, _ = READERS[name]
    values = []
    with contextlib.suppress(ScorpionError):
        values.append(read(text))
    for value in values:
        assert read(write(value)) == value
    return bool(values)
