from matplotlib.figure import Figure

from .engines import TITLES
from .jobs import BASELINE, QUICKEST
from .timing import ratio


def draw(results, path):
    """Each engine's speed on the three main jobs, against the baseline."""
    bars = {
        f"{TITLES[engine]}, {job.lower()}": speeds[BASELINE]
        for (engine, job), speeds in results.items()
        if QUICKEST in speeds
    }
    figure = Figure(figsize=(8, 5), layout="constrained")
    axes = figure.subplots()
    colours = ["#2a7ab0" if value >= 1 else "#c0504d" for value in bars.values()]
    drawn = axes.barh(list(bars), [value - 1 for value in bars.values()], left=1, color=colours)
    axes.bar_label(drawn, [ratio(value) for value in bars.values()], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlim=(0.35, 30), xlabel="Speed against the baseline (1x is level)")
    axes.set_xticks([0.5, 1, 2, 5, 10, 20], ["0.5x", "1x", "2x", "5x", "10x", "20x"])
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
