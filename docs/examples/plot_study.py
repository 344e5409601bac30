"""Chart the survey results in a folder. Needs matplotlib. Run: python plot_study.py FOLDER OUT"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

from scorpion.survey import Tally, read_outcomes


def main(folder: str, out: str) -> None:
    tallies = {path.stem: Tally.of(read_outcomes(path)) for path in Path(folder).glob("*.jsonl")}
    plt.rcParams.update({"svg.hashsalt": "study", "font.size": 10})
    figure, axes = plt.subplots(figsize=(7.5, 5.2), layout="constrained")
    for name, tally in sorted(tallies.items(), key=lambda item: item[1].rate):
        won, unknown = 100 * tally.rate, 100 * tally.unknown / tally.deals
        low, high = (100 * end for end in tally.interval)
        bars = [
            axes.barh(name, won, color="#2e8b57"),
            axes.barh(name, unknown, left=won, color="#c9c9c9"),
            axes.errorbar(won, name, xerr=[[won - low], [high - won]], color="black", capsize=3),
        ]
        axes.text(high + 1.5, name, f"{won:.1f}%", va="center")
    axes.legend(bars, ["winnable", "unknown", "95% interval"], loc="lower right", frameon=False)
    axes.set(xlim=(0, 112), xticks=range(0, 101, 20), xlabel="% of deals, with every card seen")
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(y=0.01)
    figure.savefig(out, metadata={"Date": None} if out.endswith(".svg") else None)


if __name__ == "__main__":
    main(*sys.argv[1:])
