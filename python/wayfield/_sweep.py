"""Sweeps on any executor."""

import json
import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Protocol, Self

from . import _core
from ._plain import plain
from .typing import FilePath, Row

# Enough to keep a large cluster busy, without a future for each of ten million rows.
MOST_IN_FLIGHT = 10_000


class DaskClient(Protocol):
    def get_executor(self, **options: Any) -> Any: ...


def run_job(job: str) -> str:
    """What a worker runs."""
    return _core.run_job(job)


class Sweep:
    """Every combination of some world, routing and simulation options, a row of results each.

    `spec` holds the tables of a sweep's TOML file, as a dictionary or as the text itself.

    >>> rows = Sweep({"blocks": {"size": "10x10", "walls": [0.1, 0.3]}}).run()
    >>> [row["walkable_share"] for row in rows]
    [0.9, 0.7]
    """

    def __init__(self, spec: Mapping[str, Any] | str) -> None:
        self._spec = spec if isinstance(spec, str) else json.loads(json.dumps(spec, default=plain))
        self._jobs = _core.Jobs(self._spec)
        self._columns = ["row", *self._jobs.columns()]

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Reads a TOML file."""
        try:
            return cls(Path(path).read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None

    @property
    def columns(self) -> list[str]:
        """The keys of each row. One that does not apply to a row is `None` there."""
        return list(self._columns)

    def run(self, executor: Executor | DaskClient | None = None) -> list[Row]:
        """All rows in order, ready for `pandas.DataFrame`. By default they run on all cores."""
        return sorted(self.stream(executor), key=lambda row: row["row"])

    def stream(
        self, executor: Executor | DaskClient | None = None, *, skip: Iterable[str] = ()
    ) -> Iterator[Row]:
        """Each row as it finishes, but for those whose `id` is in `skip`."""
        skipped = {skip} if isinstance(skip, str) else set(skip)
        jobs = ((index, *self._jobs.job(index)) for index in range(len(self)))
        waiting = (job for job in jobs if job[1] not in skipped)
        running: dict[Future[str], tuple[int, str]] = {}
        finished: SimpleQueue[Future[str]] = SimpleQueue()
        with ExitStack() as cleanup:
            pool = _as_executor(executor, cleanup)
            cleanup.callback(lambda: [future.cancel() for future in running])
            while True:
                for index, name, job in islice(waiting, MOST_IN_FLIGHT - len(running)):
                    future = pool.submit(run_job, job)
                    running[future] = (index, name)
                    future.add_done_callback(finished.put)
                if not running:
                    return
                future = finished.get()
                yield self._row(*running.pop(future), future.result())

    def save(self, rows: Iterable[Row], path: FilePath) -> None:
        """Writes rows as the CSV file of `wayfield sweep`, which can resume from it."""
        numbered = {self._index(row["row"]): row for row in rows}
        known = [
            (index, {key: value for key, value in row.items() if value is not None})
            for index, row in sorted(numbered.items())
        ]
        self._jobs.save(known, path)

    def world(self, row: int) -> _core.World:
        """The world of one row, counted from 1 as in the `row` column."""
        return self._jobs.world(self._index(row))

    def save_contact_sheet(self, path: FilePath) -> None:
        """Draws each of its worlds into one PNG."""
        self._jobs.save_contact_sheet(path)

    def _index(self, row: int) -> int:
        if not 1 <= operator.index(row) <= len(self):
            raise IndexError(f"there is no row {row}: they are counted from 1 to {len(self)}")
        return row - 1

    def _row(self, index: int, name: str, result: str) -> Row:
        values = json.loads(result) | {"row": index + 1}
        if values["id"] != name:
            raise RuntimeError(f"a worker does not run Wayfield {_core.__version__}")
        return {column: values.get(column) for column in self._columns}

    def __len__(self) -> int:
        return len(self._jobs)

    def __repr__(self) -> str:
        return f"<Sweep of {len(self)} rows>"

    def __reduce__(self) -> tuple[type[Self], tuple[Any]]:
        return type(self), (self._spec,)


def _as_executor(given: Executor | DaskClient | None, cleanup: ExitStack) -> Executor:
    if given is None:
        own = ThreadPoolExecutor(os.cpu_count())
        cleanup.callback(own.shutdown, wait=False)
        return own
    if hasattr(given, "get_executor"):
        cluster: Executor = given.get_executor(pure=False)
        return cluster
    if not hasattr(given, "submit"):
        raise TypeError(f"expected an executor, such as ThreadPoolExecutor(4), not {given!r}")
    return given
