import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster

from wayfield import Sweep

SPEC = """
seeds = [1, 2]
[blocks]
size = "40x30"
walls = [0.1, 0.3]
[city]
size = ["128x128", "20x20"]
[route]
queries = 10
moves = [8, 4]
[simulate]
bots = 5
ticks = 20
"""


def command_output(spec):
    Path("spec.toml").write_text(spec)
    arguments = ["sweep", "spec.toml", "-o", "command.csv"]
    subprocess.run([sys.executable, "-m", "wayfield", *arguments], capture_output=True)
    return Path("command.csv").read_bytes()


def saved(sweep, rows):
    sweep.save(rows, "python.csv")
    return Path("python.csv").read_bytes()


def test_any_executor_gives_the_rows_of_the_command():
    expected, sweep = command_output(SPEC), Sweep.load("spec.toml")
    rows = sweep.run()
    assert saved(sweep, rows) == expected
    assert list(pd.DataFrame(rows)) == list(pd.read_csv("command.csv")) == sweep.columns
    assert sum(row["error"] is not None for row in rows) == 4
    processes = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    for executor in [ThreadPoolExecutor(3), processes]:
        with executor:
            assert pickle.loads(pickle.dumps(sweep)).run(executor) == rows


def test_a_stream_skips_finished_rows(monkeypatch):
    monkeypatch.setattr("wayfield._sweep.MOST_IN_FLIGHT", 2)
    sweep = Sweep({"seeds": range(7), "blocks": {"size": "8x8"}})
    rows = sweep.run()
    rest = sweep.stream(skip=[row["id"] for row in rows[:3]])
    assert sorted(row["row"] for row in rest) == [4, 5, 6, 7]
    assert sweep.world(7).recipe["seed"] == rows[6]["seed"] == 6
    sweep.save_contact_sheet("sheet.png")
    assert Path("sheet.png").read_bytes().startswith(b"\x89PNG")


def test_a_misspelt_key_is_named():
    with pytest.raises(ValueError, match="wals"):
        Sweep({"blocks": {"wals": 0.1}})


def test_dask_loses_and_doubles_no_row_when_a_worker_is_killed():
    spec = 'seeds = {from = 1, to = 80}\n[city]\nsize = "256x256"\n[simulate]\nticks = 100\n'
    sweep, rows = Sweep(spec), []
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        address, process = next(iter(client.run(os.getpid).items()))
        for row in sweep.stream(client):
            rows.append(row)
            if len(rows) == len(sweep) // 2:
                assert client.processing()[address], "the worker has work left to lose"
                os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))
        assert address not in client.nthreads()
    assert sorted(row["row"] for row in rows) == list(range(1, 81))
    assert saved(sweep, rows) == command_output(spec)
