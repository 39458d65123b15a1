"""Plots how block size and street style change the trip times of a crowd."""

import argparse

import matplotlib.pyplot as plt
import pandas as pd

import wayfield

STYLES = ["grid", "organic", "suburb", "mixed"]


def study(side: int, block_sizes: list[int], seeds: int, bots: int) -> pd.DataFrame:
    """A row for each city. Trips grow with the side of the map, and so must the run."""
    # Only a city of many blocks has room for a river, which would blur the comparison.
    cities = {"size": f"{side}x{side}", "style": STYLES, "block_size": block_sizes, "river": False}
    crowd = {"bots": bots, "warm_up": side, "ticks": side}
    rows = wayfield.Sweep({"seeds": range(seeds), "city": cities, "simulate": crowd}).run()
    for row in rows:
        if row["error"]:
            raise SystemExit(row["error"])
    return pd.DataFrame(rows)


def plot(rows: pd.DataFrame, title: str, path: str) -> None:
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.8), layout="constrained")
    measures = {"mean_trip": "Mean trip", "mean_delay": "Of that, delay against a shortest path"}
    for panel, (column, name) in zip(panels, measures.items(), strict=True):
        for style, cities in rows.groupby("style", sort=False):
            ticks = cities.groupby("block_size")[column].agg(["mean", "min", "max"])
            panel.plot(ticks["mean"], marker="o", label=style)
            panel.fill_between(ticks.index, ticks["min"], ticks["max"], alpha=0.12)
        panel.set(title=name, xlabel="Block size (cells)", ylabel="Ticks", xticks=ticks.index)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].legend(frameon=False)
    figure.suptitle(title)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plot", help="the picture to write")
    parser.add_argument("--side", type=int, default=384)
    parser.add_argument("--block-sizes", type=int, nargs="+", default=[24, 36, 48, 60, 72])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--bots", type=int, default=5000)
    options = parser.parse_args()
    rows = study(options.side, options.block_sizes, options.seeds, options.bots)
    print(rows.pivot_table("mean_trip", "block_size", "style").round())
    title = f"{options.bots:,} bots in each of {len(rows)} cities of {options.side}² cells"
    plot(rows, title, options.plot)
