"""An agent that plays by text. Put a call to your own model in place of ``scripted_model``."""

import functools
from concurrent.futures import ThreadPoolExecutor

from scorpion import ScorpionError
from scorpion.bots import arena
from scorpion.render import text


async def scripted_model(prompt):
    """Answers with the first move on offer."""
    return prompt.partition("Moves: ")[2].splitlines()[0].split(", ")[0]


class TextAgent:
    def __init__(self, model):
        self.model = model

    async def choose(self, view):
        moves = ", ".join(view.describe(move) for move in view.legal_moves())
        prompt = f"{view.rules.describe()}\n\n{text(view)}\n\nMoves: {moves}\nAnswer with one."
        for _ in range(3):
            answer = await self.model(prompt)
            try:
                return view.parse_move(answer)
            except ScorpionError as error:
                prompt += f"\nYou said {answer!r}, but {error}. Try again."
        return None


if __name__ == "__main__":
    with ThreadPoolExecutor(8) as threads:
        standing = arena(
            functools.partial(TextAgent, scripted_model),
            range(1, 21),
            executor=threads,
            path="games.jsonl",
            name="scripted",
            retry=True,
        )
    print(standing)
