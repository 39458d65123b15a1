#!/usr/bin/env python3
"""The small grids on which other pathfinders have gone wrong give their answers, notes included."""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

Case = dict[str, Any]
Ran = subprocess.CompletedProcess[str]
WAYS = [["--strategy", name] for name in ("auto", "astar", "canonical", "jumps")] + [["--prepare"]]


def run(case: Case, *options: str, repeats: int = 0) -> Ran:
    """Asks for the case's route, or for it `repeats` times in one batch."""
    costs = {".": "1", "@": "0"}
    with tempfile.TemporaryDirectory() as folder:
        grid, batch = Path(folder, "case.csv"), Path(folder, "case.scen")
        grid.write_text("\n".join(",".join(costs.get(tile, tile) for tile in row) for row in case["rows"]))
        batch.write_text("0 case 0 0 {} {} {} {} 0\n".format(*case["start"], *case["goal"]) * repeats)
        start, goal = ("{},{}".format(*case[end]) for end in ("start", "goal"))
        ends = ["--queries", str(batch)] if repeats else ["--from", start, "--to", goal]
        command = [os.environ["WAYFIELD"], "route", str(grid), "--costs", "--moves", case["moves"]]
        command += [*ends, *options, "--json"]
        return subprocess.run(command, capture_output=True, text=True, timeout=10, check=False)


def answer(case: Case, *options: str) -> Any:
    return json.loads(run(case, *options).stdout)


def is_expected(case: Case, way: list[str]) -> bool:
    ran, expected = run(case, *way), case["expect"]
    if "jumps" in way and any(tile.isdigit() for row in case["rows"] for tile in row):
        return ran.returncode == 2 and "cannot be combined with cell costs" in ran.stderr
    if expected == "no-path":
        return ran.returncode == 1 and json.loads(ran.stdout)["status"] == "unreachable"
    if isinstance(expected, str):
        return ran.returncode == 2 and expected.removeprefix("error: ") in ran.stderr
    return ran.returncode == 0 and math.isclose(json.loads(ran.stdout)["cost"], expected, abs_tol=1e-6)


def ends_beside_the_wall(case: Case) -> bool:
    path = answer(case, "--partial")
    return (path["status"], path["cells"][-1], path["cost"]) == ("partial", [4, 1], 4)


def touches_no_wall(case: Case) -> bool:
    path = answer(case, "--any-angle")
    walls = [(x, y) for y, row in enumerate(case["rows"]) for x, tile in enumerate(row) if tile == "@"]
    lines = zip(path["waypoints"], path["waypoints"][1:], strict=False)
    points = [
        (ax + (bx - ax) * i / 1024, ay + (by - ay) * i / 1024) for (ax, ay), (bx, by) in lines for i in range(1025)
    ]
    is_clear = all(max(abs(x - wx), abs(y - wy)) > 0.5 for x, y in points for wx, wy in walls)
    return is_clear and path["cost"] <= case["expect"] + 1e-6


def answers_three_times(case: Case) -> bool:
    return [json.loads(line)["cost"] for line in run(case, repeats=3).stdout.splitlines()] == [case["expect"]] * 3


def answers_reversed_and_among_goals(case: Case) -> bool:
    back = answer({**case, "start": case["goal"], "goal": case["start"]})
    return back["cost"] == answer(case, "--to", "0,0", "--to", "7,7")["cost"] == case["expect"]


NOTES: dict[str, Callable[[Case], bool]] = {
    "jump-4-runaway": lambda case: answer(case, "--partial")["status"] == "partial",
    "start-is-goal": lambda case: answer(case)["cells"] == [case["start"]],
    "solid-goal": ends_beside_the_wall,
    "smooth-cuts-corner": touches_no_wall,
    "reuse-grid": answers_three_times,
    "hierarchy-near-goal": answers_reversed_and_among_goals,
}


def main() -> None:
    cases = json.loads(Path(os.environ["SHARED"], "cases.json").read_text())
    for case in cases:
        for way in WAYS:
            if not is_expected(case, way):
                sys.exit(f"{case['id']}, {way}: expected {case['expect']}, got {run(case, *way)}")
        if "note" in case and not NOTES[case["id"]](case):
            sys.exit(f"{case['id']}: {case['note']}")
    print(f"{len(cases)} cases give their answers with each strategy, and their notes hold")


if __name__ == "__main__":
    main()
