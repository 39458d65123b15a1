#!/usr/bin/env python3
"""The small grids on which other pathfinders have gone wrong give their answers."""

import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Case = dict[str, Any]
STRATEGIES = ["auto", "astar", "canonical", "jumps"]


def has_costs(case: Case) -> bool:
    return any(tile.isdigit() for row in case["rows"] for tile in row)


def route(case: Case, strategy: str, folder: Path) -> subprocess.CompletedProcess[str]:
    rows, grid = case["rows"], folder / "case.map"
    grid.write_text(f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows))
    start, goal = ("{},{}".format(*case[end]) for end in ("start", "goal"))
    options = ["--from", start, "--to", goal, "--moves", case["moves"], "--strategy", strategy]
    command = [os.environ["WAYFIELD"], "route", grid, *options, "--json"]
    return subprocess.run(command, capture_output=True, text=True, timeout=10, check=False)


def is_expected(ran: subprocess.CompletedProcess[str], expected: str | float) -> bool:
    if expected == "no-path":
        return ran.returncode == 1 and json.loads(ran.stdout)["status"] == "unreachable"
    if isinstance(expected, str):
        return ran.returncode == 2 and expected.removeprefix("error: ") in ran.stderr
    return ran.returncode == 0 and math.isclose(json.loads(ran.stdout)["cost"], expected, abs_tol=1e-6)


def main() -> None:
    cases = json.loads(Path(os.environ["SHARED"], "cases.json").read_text())
    cases = [case for case in cases if not has_costs(case)]
    with tempfile.TemporaryDirectory() as folder:
        for case in cases:
            for strategy in STRATEGIES:
                ran = route(case, strategy, Path(folder))
                if not is_expected(ran, case["expect"]):
                    sys.exit(f"{case['id']}, {strategy}: expected {case['expect']}, got {ran}")
    print(f"{len(cases)} cases without cell costs give their answers with each strategy")


if __name__ == "__main__":
    main()
