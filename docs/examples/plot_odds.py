"""Chart the odds through two games of one deal. Needs matplotlib. Run: python plot_odds.py OUT"""

import sys

import matplotlib.pyplot as plt

from scorpion import Deal
from scorpion.bots import BOTS, play
from scorpion.coach import odds, review

DEAL = Deal.numbered(33)


def main(out: str) -> None:
    plt.rcParams.update({"svg.hashsalt": "odds", "svg.fonttype": "none", "font.size": 10})
    figure, axes = plt.subplots(figsize=(7.5, 3.4), layout="constrained")
    for name, color in (("sampling", "#2e8b57"), ("greedy", "#c4122f")):
        game = play(BOTS[name](), DEAL).to_game()
        found = [odds(state.view(), samples=200) for state in game.states]
        low, high = ([100 * each.interval[end] for each in found] for end in (0, 1))
        axes.fill_between(range(len(found)), low, high, color=color, alpha=0.15, linewidth=0)
        axes.plot([100 * each.winnable for each in found], color=color, label=name)
        judged = review(game)
        if (ply := judged.losing_ply) is not None:
            words = f"{judged.moves[ply].judgement}: move {ply + 1}"
            point = ply + 1, 100 * found[ply + 1].winnable
            axes.annotate(words, point, (ply - 6, 45), arrowprops={"arrowstyle": "->"})
    axes.set(xlabel=f"moves made in deal {DEAL.number}", ylabel="% that can be won", ylim=(0, 103))
    axes.legend(loc="upper left", frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(out, metadata={"Date": None} if out.endswith(".svg") else None)


if __name__ == "__main__":
    main(sys.argv[1])
