"""What mypy must accept and refuse. It is never run. Under --strict, an ignore that is not needed
is an error, so each one here asserts that its line is refused."""

import functools

from scorpion import SCORPION, Deal, Game, GameState, Move, Rules, Runs
from scorpion.bots import BOTS, Bot, arena, hint
from scorpion.coach import graded_deal
from scorpion.gym import ScorpionEnv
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

env = ScorpionEnv()
move: Move = env.to_move(env.action_space.sample())
env.step(env.to_action(move))

state: GameState = Game(Deal.numbered(1)).state
hint(state)  # type: ignore[arg-type]
solve(state.view())  # type: ignore[arg-type]
state.apply("tail")  # type: ignore[arg-type]
