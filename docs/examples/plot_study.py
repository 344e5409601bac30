"""Chart the manual's table of winnable deals. Needs matplotlib. Run: python plot_study.py OUT"""

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt

PAGE = Path(__file__).parents[1] / "how-solver.rst"
ROW = re.compile(
    r"^``(?P<rules>.+)`` +(?P<deals>[\d,]+) +(?P<won>[\d.]+)% +"
    r"(?P<low>[\d.]+) to (?P<high>[\d.]+) +(?P<unknown>\d+)$",
    re.MULTILINE,
)


def main(out: str) -> None:
    rows = ROW.finditer(PAGE.read_text(encoding="utf-8"))
    plt.rcParams.update({"svg.hashsalt": "study", "font.size": 10})
    figure, axes = plt.subplots(figsize=(7.5, 5.2), layout="constrained")
    for row in sorted(rows, key=lambda row: float(row["won"])):
        name, won, low, high = row["rules"], *map(float, row.group("won", "low", "high"))
        unknown = 100 * int(row["unknown"]) / int(row["deals"].replace(",", ""))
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
