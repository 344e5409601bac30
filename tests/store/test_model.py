"""Several clients of a store, against a plain model of the rules in the manual."""

import copy
import datetime
import itertools
import tempfile
from pathlib import Path

import attrs
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scorpion import Deal, Game
from scorpion.coach import daily_deal
from scorpion.session._replies import move_data

from ..kit.clock import DAY, TODAY, Clock
from ..kit.store import WINNABLE, new_address, timed_store, winning_line

PLAYERS = ("ada", "bob")
ONE_DAY = datetime.timedelta(days=1)
NUMBERS = (*WINNABLE, daily_deal(TODAY).number)


@attrs.define(eq=False)
class Played:
    id: str
    game: Game
    dealt_at: float
    date: datetime.date | None = None
    practice: bool = False
    unaided: bool = True
    has_move: bool = False
    won_at: float | None = None
    seconds: float = 0
    running_since: float | None = None
    changes: int = 0
    #: Its turn in a streak: when it was first won, or else when it was dealt.
    turn: int = 0


@attrs.define
class Tab:
    player: str
    game: Played
    version: int
    changes: int


def day_of(moment):
    return datetime.datetime.fromtimestamp(moment, datetime.timezone.utc).date()


def plain_line(state):
    """With one deck, the order of such moves cannot matter."""
    line = []
    while len(state.view().unseen) < 2 and state.status == "playing":
        for move in state.legal_moves():
            cards = () if move.target is None else state.columns[move.source.index][move.row :]
            is_run = all(
                (low.suit, low.rank - 1) == (high.suit, high.rank)
                for low, high in itertools.pairwise(cards)
            )
            if cards and is_run and state.columns[move.target.index]:
                line.append(move)
                state = state.apply(move)
                break
        else:
            break
    return line if state.status == "won" else []


class Clients(RuleBasedStateMachine):
    tabs = st.integers(0, 2)

    @initialize()
    def open_three_tabs(self):
        self.folder, self.clock = tempfile.TemporaryDirectory(), Clock()
        self.address, self.events = new_address(Path(self.folder.name)), itertools.count()
        self.restart_the_process()
        self.games, self.current, self.open = {player: [] for player in PLAYERS}, {}, []
        for player, number in zip(("ada", "ada", "bob"), NUMBERS, strict=True):
            self.open.append(Tab(player, None, 0, 0))
            self.deal_a_number(len(self.open) - 1, number)

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    def send(self, tab, request):
        return self.store.handle(tab.player, request)

    def show(self, tab, played, reply):
        tab.game, tab.version, tab.changes = played, reply["state"]["version"], played.changes
        assert (reply["state"]["game"], reply["state"]["ply"]) == (played.id, played.game.ply)

    def tick(self, played, *, runs_on):
        if played.running_since is not None:
            played.seconds += min(self.clock.now - played.running_since, 300)
        played.running_since = self.clock.now if runs_on else None

    def twins_of(self, player, played):
        games = self.games[player]
        return [
            each for each in games if each is not played and each.game.start == played.game.start
        ]

    def note_practice(self, player, played):
        is_known = any(twin.has_move for twin in self.twins_of(player, played))
        if not played.has_move and (played.game.can_undo or played.game.can_redo):
            played.has_move, played.practice = True, played.practice or is_known

    def changed(self, player, played):
        self.note_practice(player, played)
        played.changes += 1
        if played.game.state.status == "won" and played.won_at is None:
            played.won_at, played.turn = self.clock.now, next(self.events)
        self.tick(played, runs_on=played.won_at is None and played.game.state.status == "playing")

    def turn_to(self, player, played, *, is_dealt):
        left, self.current[player] = self.current.get(player), played
        if left not in (None, played):
            self.tick(left, runs_on=False)
            self.note_practice(player, left)
            if is_dealt and left.won_at is None and (line := plain_line(left.game.state)):
                for move in line:
                    left.game.play(move)
                self.changed(player, left)

    def dealt(self, tab, request, game, date=None):
        reply = self.send(tab, request)
        played = Played(reply["state"]["game"], game, self.clock.now, date, has_move=game.ply > 0)
        twins = self.twins_of(tab.player, played)
        played.practice = played.has_move or any(twin.has_move for twin in twins)
        self.games[tab.player].append(played)
        self.turn_to(tab.player, played, is_dealt=True)
        played.turn = next(self.events)
        self.show(tab, played, reply)

    def change(self, tab, request, apply):
        played = tab.game
        reply = self.send(tab, request | {"game": played.id, "version": tab.version})
        if tab.changes != played.changes:
            assert reply["error"]["type"] == "stale"
        else:
            assert reply["ok"]
            if played.won_at is not None:
                played = Played(reply["state"]["game"], played.game.copy(), self.clock.now)
                played.practice = played.has_move = True
                self.games[tab.player].append(played)
            apply(played)
            self.changed(tab.player, played)
            self.turn_to(tab.player, played, is_dealt=False)
        self.show(tab, played, reply)

    @rule()
    def restart_the_process(self):
        self.store, _ = timed_store(self.address, clock=self.clock, timeout=0, daily="public")

    @rule(seconds=st.sampled_from([7, 400, DAY]))
    def wait(self, seconds):
        self.clock.now += seconds

    @rule(tab=tabs, number=st.sampled_from(NUMBERS))
    def deal_a_number(self, tab, number):
        self.dealt(self.open[tab], {"do": "new", "deal": number}, Game(Deal.numbered(number)))

    @rule(tab=tabs, number=st.sampled_from(NUMBERS), moves=st.integers(0, 1))
    def open_a_link(self, tab, number, moves):
        game = Game(Deal.numbered(number))
        for move in winning_line(game.state)[:moves]:
            game.play(move)
        self.dealt(self.open[tab], {"do": "load", "code": game.to_code()}, game)

    @rule(tab=tabs, days_ago=st.sampled_from([0, 0, 0, 1]))
    def ask_for_a_daily(self, tab, days_ago):
        tab, date = self.open[tab], day_of(self.clock.now) - days_ago * ONE_DAY
        request = {"do": "new", "deal": "daily", "date": date.isoformat()}
        for played in self.games[tab.player]:
            if played.date == date:
                self.note_practice(tab.player, played)
                self.tick(played, runs_on=played.running_since is not None)
                self.turn_to(tab.player, played, is_dealt=True)
                return self.show(tab, played, self.send(tab, request))
        return self.dealt(tab, request, Game(daily_deal(date)), date)

    @rule(tab=tabs, choice=st.integers(0, 20))
    def resume(self, tab, choice):
        tab = self.open[tab]
        played = self.games[tab.player][choice % len(self.games[tab.player])]
        self.note_practice(tab.player, played)
        self.tick(played, runs_on=played.running_since is not None)
        self.turn_to(tab.player, played, is_dealt=False)
        self.show(tab, played, self.send(tab, {"do": "resume", "game": played.id}))

    @rule(tab=tabs, choice=st.integers(0, 20))
    def move(self, tab, choice):
        tab = self.open[tab]
        view = tab.game.game.state.view()
        if moves := view.legal_moves():
            move = moves[choice % len(moves)]
            request = {"do": "move", **move_data(view, move)}
            self.change(tab, request, lambda played: played.game.play(move))

    @rule(tab=tabs)
    def undo(self, tab):
        def step_back(played):
            played.game.undo()
            played.unaided = False

        if self.open[tab].game.game.can_undo:
            self.change(self.open[tab], {"do": "undo"}, step_back)

    @rule(tab=tabs, moves_short=st.sampled_from([0, 0, 1]), seconds=st.integers(1, 200))
    def play_well(self, tab, moves_short, seconds):
        player, played = self.open[tab].player, self.open[tab].game
        line = winning_line(played.game.state)
        if line := line[: len(line) - moves_short]:
            self.clock.now += seconds
            with self.store.session(player, game=played.id) as session:
                for move in line:
                    session.play(move)
                    played.game.play(move)
            self.changed(player, played)
            self.turn_to(player, played, is_dealt=False)

    @invariant()
    def every_game_agrees(self):
        for player, games in self.games.items():
            for kept, played in zip(self.store.games(player), games[::-1], strict=True):
                is_won = played.won_at is not None
                facts = played.id, is_won, played.seconds, played.unaided, played.practice
                assert (kept.id, kept.won, kept.seconds, kept.unaided, kept.practice) == facts
                assert kept.current == (played is self.current[player])
                game = kept.game
                if game != played.game:  # A plain ending may be played out in any order.
                    assert (game.start, game.state) == (played.game.start, played.game.state)
                    assert is_won
                    played.game = copy.copy(game)

    @invariant()
    def every_statistic_agrees(self):
        today, board = day_of(self.clock.now), []
        for player, games in self.games.items():
            by_turn = sorted(games, key=lambda each: each.turn)
            counted = [each for each in by_turn if each.has_move and not each.practice]
            if counted and counted[-1] is self.current[player] and not counted[-1].won_at:
                counted.pop()
            record = "".join("W" if each.won_at else " " for each in counted)
            streaks = [len(wins) for wins in record.split(" ")]
            on_time = {e.date: e for e in games if e.won_at and day_of(e.won_at) == e.date}
            last = today if today in on_time else today - ONE_DAY
            assert attrs.astuple(self.store.statistics(player))[:6] == (
                len(record),
                record.count("W"),
                streaks[-1],
                max(streaks),
                min((e.seconds for e in counted if e.won_at and e.unaided), default=None),
                next(days for days in itertools.count() if last - days * ONE_DAY not in on_time),
            )
            if daily := on_time.get(today):
                board.append((not daily.unaided, daily.seconds, player))
        placings = [(not e.unaided, e.seconds, e.player) for e in self.store.leaderboard(today)]
        assert sorted(placings) == sorted(board)
        assert [each[:2] for each in placings] == [each[:2] for each in sorted(board)]


TestClients = Clients.TestCase
TestClients.settings = settings(
    max_examples=settings.default.max_examples // 5, stateful_step_count=30
)
