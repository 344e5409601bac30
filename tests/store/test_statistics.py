import pytest

from scorpion import Deal, Game
from scorpion.session._endings import plain_ending

from ..kit.positions import run, table
from ..kit.store import TAIL, WINNABLE, ask, counts, deal, line_of, step, timed_store, win


@pytest.fixture
def store():
    return timed_store()[0]


def test_a_game_that_is_left_resumed_and_won_mends_the_count_and_the_streak(store):
    first = deal(store, WINNABLE[0])
    step(store)
    assert counts(store) == (0, 0, 0, 0)
    deal(store, WINNABLE[1])
    assert counts(store) == (1, 0, 0, 0)
    win(store)
    assert counts(store) == (2, 1, 1, 1)
    win(store, game=first)
    assert counts(store) == (2, 2, 2, 2)
    assert counts(store, rules="wasp") == (0, 0, 0, 0)


def test_a_win_counts_in_a_streak_when_it_is_won_even_if_the_clock_goes_back():
    store, clock = timed_store()
    first = deal(store, WINNABLE[0])
    clock.now -= 1000
    deal(store, 6)
    ask(store, TAIL)
    win(store, game=first)
    assert counts(store) == (2, 1, 1, 1)
    imported, _ = timed_store()
    imported.import_player("ada", store.export_player("ada"))
    assert counts(imported) == (2, 1, 1, 1)


@pytest.mark.parametrize("way", ["resume", "restart", "load"])
def test_no_way_of_leaving_dodges_the_loss(store, way):
    earlier = deal(store, 6)
    deal(store, 5)
    ask(store, TAIL)
    if way == "restart":
        ask(store, {"do": "restart"})
    if way == "load":
        ask(store, {"do": "load", "code": Game(Deal.numbered(7)).to_code()})
    else:
        ask(store, {"do": "resume", "game": earlier})
    assert counts(store) == (1, 0, 0, 0)


def test_a_win_stays_a_win_after_undo(store):
    deal(store, 5)
    win(store)
    ask(store, {"do": "restart"})
    deal(store, 6)
    assert (counts(store), store.games("ada")[-1].unaided) == ((1, 1, 1, 1), True)


def test_best_and_mean_times_are_of_unaided_wins():
    store, clock = timed_store()
    deal(store, WINNABLE[0])
    ask(store, {"do": "hint"})
    win(store, clock=clock, seconds=10)
    assert store.statistics("ada").best_seconds is None
    deal(store, WINNABLE[1])
    win(store, clock=clock, seconds=70)
    assert store.statistics("ada").best_seconds == 70
    (row,) = ask(store, {"do": "statistics"})["statistics"]
    assert (row["rules"]["title"], row["won"], row["best_seconds"]) == ("Scorpion", 2, 70)
    deal(store, "daily")
    win(store, clock=clock, seconds=31)
    assert store.statistics("ada").mean_seconds == 50.5


@pytest.mark.parametrize(("moves_short", "won"), [(0, 1), (1, 0)])
def test_dealing_anew_over_a_plain_ending_finishes_it_first(store, moves_short, won):
    game = Game(Deal.numbered(5))
    while plain_ending(game.state) is None:
        game.play(line_of(5)[game.ply])
    deal(store, 5)
    with store.session("ada") as session:
        for move in game.moves[: game.ply - moves_short]:
            session.play(move)
    deal(store, 6)
    left = store.games("ada")[1]
    assert (counts(store)[:2], left.game.state.status == "won", left.unaided) == (
        (1, won),
        bool(won),
        True,
    )


def test_practice_is_kept_but_not_counted(store):
    finished = Game(Deal.numbered(WINNABLE[1]))
    for move in line_of(WINNABLE[1]):
        finished.play(move)
    for _ in range(2):
        ask(store, {"do": "load", "code": finished.to_code()})
    ask(store, {"do": "load", "code": Game(table("KH QH", run("H", 11))).to_code()})
    win(store)
    assert ask(store, {"do": "new", "deal": WINNABLE[1]})["state"]["practice"]
    win(store)
    assert [(game.won, game.practice) for game in store.games("ada")] == [(True, True)] * 4
    assert (counts(store), store.statistics("ada").best_seconds) == ((0, 0, 0, 0), None)


def test_a_link_without_moves_counts_and_so_does_a_start_that_was_only_seen(store):
    deal(store, 5)
    ask(store, {"do": "load", "code": Game(Deal.numbered(5)).to_code()})
    win(store)
    assert counts(store) == (1, 1, 1, 1)


def test_a_start_that_was_dealt_twice_beforehand_still_counts_once(store):
    for game in [deal(store, 5), deal(store, 5)]:
        win(store, game=game)
    assert counts(store) == (1, 1, 1, 1)
