"""A store's promises hold after any request, from any of a player's clients.

The commands come from the protocol's types, so a new command is sent as soon as it exists.
"""

import json
import re
import tempfile
import typing
from pathlib import Path
from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scorpion import Game, GameState
from scorpion.session import protocol
from scorpion.store import Store

from ..kit.clock import DAY, Clock
from ..kit.games import played
from ..kit.store import WINNABLE, deal, new_address, sql, timed_store, winning_line

COMMANDS = sorted(
    command
    for kind in typing.get_args(protocol.Request)
    for command in typing.get_args(typing.get_type_hints(kind)["do"])
)
#: These come up more often, because they change games.
COMMON = ["move", "move", "undo", "restart", "new", "new", "load", "load", "resume", "state"]
ONLY_LOOK = ("look", "review", "odds", "share")
CLIENTS = [(player, tab) for player in ("ada", "bob") for tab in (1, 2)]
OPTIONS = {"timeout": 0, "secret": "hush", "allow": ["export", "import", "delete"]}


class Row(NamedTuple):
    save: str
    won_at: float | None
    unaided: int
    practice: int
    hints: int
    dealt_at: float
    unpausable_until: float | None
    seconds: float
    running_at: float | None

    def without_clock(self):
        return self._replace(seconds=0, running_at=None)


def with_tail_reversed(state):
    columns, face_down = state.columns, state.face_down
    return GameState(state.rules, columns, face_down=face_down, tail=state.tail[::-1])


class Promises(RuleBasedStateMachine):
    clients = st.sampled_from(CLIENTS)

    @initialize()
    def open_the_store(self):
        self.folder, self.clock = tempfile.TemporaryDirectory(), Clock()
        self.address = new_address(Path(self.folder.name))
        self.store, _ = timed_store(self.address, clock=self.clock, **OPTIONS)
        deals = [WINNABLE[0], "daily", *WINNABLE]
        self.shown = {
            client: deal(self.store, which, client[0])
            for client, which in zip(CLIENTS, deals, strict=True)
        }
        for client, moves_short in zip(CLIENTS, (1, 30, 0, 30), strict=True):
            self.play_well(client, moves_short)

    def teardown(self):
        if hasattr(self, "store"):
            self.store.close()
            self.folder.cleanup()

    def rows(self):
        columns = ", ".join(Row._fields)
        query = f"SELECT id, {columns} FROM scorpion_games"
        return {game: Row(*row) for game, *row in sql(self.address, query)}

    def fields_for(self, command, player, draw):
        state = self.store.games(player, limit=1)
        link = played(draw(st.sampled_from(WINNABLE)), draw(st.sampled_from([0, 0, 2, 22])))
        code = {"code": link.to_code(), "resume": draw(st.booleans())}
        return {
            "new": {"deal": draw(st.sampled_from([*WINNABLE, "daily"]))},
            "load": code | {"ply": draw(st.sampled_from([None, None, 0, 1]))},
            "look": {"ply": 0, "then": draw(st.sampled_from([None, [{"text": "tail"}]]))},
            "go_to": {"ply": draw(st.integers(0, 2))},
            "pick": {"at": {"kind": "tail"}},
            "hint": {"safe": draw(st.booleans())},
            "settings": {"settings": {"games": len(state)}},
            "import": {"data": {"format": 1, "games": [], "balances": [], "settings": {}}},
        }.get(command, {})

    @rule(
        client=clients,
        command=st.sampled_from(COMMANDS) | st.sampled_from(COMMON),
        is_named=st.booleans(),
        is_reported=st.booleans(),
        stays_unaided=st.booleans(),
        wait=st.sampled_from([0, 7, 7, 7, 400, DAY]),
        data=st.data(),
    )
    def send(self, client, command, is_named, is_reported, stays_unaided, wait, data):
        player = client[0]
        own = {kept.id: kept for kept in self.store.games(player)}
        current = next(game for game in own if own[game].current)
        about = self.shown[client] if is_named else current
        request = {"do": command, **self.fields_for(command, player, data.draw)}
        before = self.rows()
        self.clock.now += wait
        if command == "move":
            request["text"] = str(next(iter(own[about].game.legal_moves()), "tail"))
        if is_named:
            request["game"] = about
        if is_reported:
            request["played_seconds"] = before[about].seconds + min(wait, 7)
        if stays_unaided:
            request["stay_unaided"] = True
        reply = self.store.handle(player, request)
        after, shown = self.rows(), reply["state"]["game"]

        if command == "delete":
            assert after == {game: row for game, row in before.items() if game not in own}
            first = deal(self.store, WINNABLE[0], player)
            self.shown |= {each: first for each in CLIENTS if each[0] == player}
            return
        self.shown[client] = shown
        may_be_timed = {shown, None if is_reported else current}
        for game, row in before.items():
            self.check_a_result_stays(row, after[game])
            assert after[game].unaided == row.unaided or not stays_unaided
            if game != about and game not in may_be_timed:
                assert after[game] == row
            elif game != about or reply.get("error", {}).get("type") == "would-aid":
                assert after[game].without_clock() == row.without_clock()
        if command in ("new", "load", "look", "resume"):
            self.check_opening_changes_nothing(before[about], after[about])
        if command == "load" and reply["ok"]:
            self.check_the_link_is_shown(request, after[shown], is_new=shown not in before)
        if is_reported:
            self.check_the_report(request, reply, before[about], after[about])

    def check_a_result_stays(self, before, after):
        if before.won_at is not None:
            assert after == before

    def check_opening_changes_nothing(self, before, after):
        old, new = Game.parse(before.save), Game.parse(after.save)
        is_finished_for_the_player = new.is_won and new.moves[: old.ply] == old.moves
        assert new == old or is_finished_for_the_player

    def check_the_link_is_shown(self, request, row, is_new):
        link = Game.from_code(request["code"])
        if link.moves or is_new:
            assert Game.parse(row.save).moves == link.moves[: request["ply"]]

    def check_the_report(self, request, reply, before, after):
        state, is_ordinary = reply["state"], before.unpausable_until is None
        if before.running_at is not None and is_ordinary:
            assert after.seconds == request["played_seconds"]
        if request["do"] in ONLY_LOOK:
            assert before.running_at is not None or after.running_at is None
        elif reply["ok"] and request["do"] != "pause" and state["can_undo"]:
            assert state["clock_running"] or state["status"] != "playing" or not is_ordinary

    @rule(client=clients, moves_short=st.sampled_from([0, 0, 1, 30]))
    def play_well(self, client, moves_short):
        with self.store.session(client[0], game=self.shown[client]) as session:
            line = winning_line(session.game.state)
            for move in line[: max(0, len(line) - moves_short)]:
                session.play(move)

    @rule(client=clients, stays_unaided=st.booleans())
    def guess_at_a_secret_daily(self, client, stays_unaided):
        player = client[0]
        daily = self.shown[client] = deal(self.store, "daily", player)
        start = next(kept.game.start for kept in self.store.games(player) if kept.id == daily)
        right, wrong = start, with_tail_reversed(start)
        flags = {"stay_unaided": True} if stays_unaided else {}
        assert self.replies_to(right, player, flags) == self.replies_to(wrong, player, flags)

    def replies_to(self, guess, player, flags):
        """Return what a copy of the store answers, with the ids of the games left out."""
        copy, game = Store(clock=self.clock, timezone="UTC", **OPTIONS), Game(guess)
        self.store.copy_to(copy)
        code, move = game.to_code(), {"text": str(game.legal_moves()[0])}
        if move["text"] == "tail":
            return None
        requests = [
            {"do": "look", "code": code, "then": [move]},
            {"do": "load", "code": code, "resume": True},
            {"do": "move", **move},
            {"do": "new", "deal": "daily"},
            {"do": "move", **move},
            {"do": "games"},
            {"do": "statistics"},
        ]
        replies = [copy.handle(player, request | flags) for request in requests]
        return re.sub('"[0-9a-f]{16}"', "id", json.dumps(replies))

    @invariant()
    def a_secret_dailys_time_is_that_from_the_deal_to_the_win(self):
        for row in self.rows().values():
            if row.won_at and row.unpausable_until and row.won_at < row.unpausable_until:
                assert row.seconds == row.won_at - row.dealt_at

    @invariant()
    def a_loss_counts_unless_it_is_the_latest_game_and_is_under_way(self):
        for player in ("ada", "bob"):
            games = [kept for kept in self.store.games(player) if not kept.practice]
            lost = [kept for kept in games if kept.moves and not kept.won]
            begun = [kept for kept in games if kept.moves]
            abandoned = [kept for kept in lost if not (kept.current and kept is begun[0])]
            found = self.store.statistics(player)
            assert found.played - found.won >= len(abandoned)


TestPromises = Promises.TestCase
TestPromises.settings = settings(
    max_examples=settings.default.max_examples // 5, stateful_step_count=30
)
