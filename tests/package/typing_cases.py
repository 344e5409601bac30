"""The calls that mypy and pyright must accept and refuse. This file is never run.

An ignore that is not needed is an error, so each ignore asserts that its line is refused.
"""

import functools

from scorpion import (
    SCORPION,
    Card,
    Deal,
    Game,
    GameState,
    Move,
    Rules,
    Runs,
    Status,
    apply,
    legal_moves,
)
from scorpion.bots import BOTS, Bot, arena, hint
from scorpion.coach import graded_deal, odds
from scorpion.gym import ScorpionEnvV1
from scorpion.render import Layout, layout, svg, text_layout
from scorpion.session import Session, protocol
from scorpion.solver import solve

rules: Rules = SCORPION.replace(runs="stay", decks=2, sizes=[10] * 10)
SCORPION.replace(runs=Runs.STAY)
SCORPION.replace(rnus="stay")  # type: ignore[call-arg]
SCORPION.replace(decks="two")  # type: ignore[arg-type]
SCORPION.replace(runs="stays")  # type: ignore[arg-type]
graded_deal("eazy")  # type: ignore[arg-type]

session = Session()
session.new_game("easy")
session.new_game(617, "wasp")
session.new_game("eazy")  # type: ignore[arg-type]
request: protocol.Request = {"do": "move", "text": "9h"}
misspelt: protocol.GoToRequest = {"do": "go_to", "ply": "7"}  # type: ignore[typeddict-item]
ply: int = session.handle(request)["state"]["ply"]
session.handle(request)["stat"]  # type: ignore[typeddict-item]

bot: Bot = BOTS["sampling"](seed=1, samples=8)
BOTS["sampling"](sampels=8)  # type: ignore[call-arg]
BOTS["greedy"](samples=8)  # type: ignore[call-arg]
BOTS["random"](seed="one")  # type: ignore[arg-type]
for name in BOTS:
    arena(functools.partial(BOTS[name], seed=1), range(1, 9))
arena(BOTS["greedy"], [1, "ms2"])

env = ScorpionEnvV1()
move: Move = env.to_move(env.action_space.sample())
env.step(env.to_action(move))

deal, game, state = Deal.numbered(5), Game(), GameState.from_deal(5)
games = [Game(5), Game(5, "wasp"), Game(rules="wasp"), Game(deal), Game(state), Game("ms617")]
Game(state.view())  # type: ignore[arg-type]
Deal(42)  # type: ignore[call-arg, arg-type]
Card("KS")  # type: ignore[call-arg, arg-type]

game.play("9h")
session.play("9h")
states: list[GameState] = [state.apply("tail"), apply(state, "tail"), apply(game, move)]
moves: tuple[Move, ...] = game.legal_moves() + legal_moves(game) + legal_moves(game.view())
cards: tuple[Card, ...] = state.moved_cards(move) + game.view().moved_cards("9h")
flags: list[bool] = [game.is_won, game.is_over, state.is_won, state.view().is_over]
status: Status = game.status
score: int = game.score
game.play(9)  # type: ignore[arg-type]

solutions = [solve(deal), solve(game), solve(state), solve(session)]
hints = [hint(game), hint(state), hint(state.view()), hint(deal)]
odds(state)
svg(game, highlight="9h")
tables: list[Layout] = [layout(state, width=390, height=700), text_layout(game, compact=True)]
Session(deal).new_game(deal)
solve(state.view())  # type: ignore[arg-type]
solve(5)  # type: ignore[arg-type]
bot.choose(state)  # type: ignore[arg-type]
