#!/usr/bin/env python3
"""Users' real files load with their known contents, and hostile ones are refused in 1 GB."""

import base64
import json
import os
import resource
import signal
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

WAYFIELD = os.environ["WAYFIELD"]
FILES = Path(os.environ["SHARED"]).resolve() / "files"
GIGABYTE = 1 << 30

# The file and its options, then its width, height and walkable cells.
KNOWN = [
    ("ros/tb3_sandbox.yaml", 384, 384, 7_903),
    ("ros/berlin.yaml", 600, 600, 107_954),
    ("ros/depot.yaml", 604, 307, 179_481),
    ("png/tiny.png", 10, 10, 43),
    ("png/normal.png", 41, 41, 801),
    ("png/combo400.png", 401, 401, 82_724),
    ("png/maze_small.png", 1802, 1802, 2_160_020),
    ("csv/csv_file.csv --wall-values 0", 4, 6, 17),
    ("csv/map_FloorBlocks.csv --wall-values 395", 57, 50, 2_525),
    ("tiled/rs-tiled/tiled_flipped.tmx --wall-values 3", 2, 2, 0),
    ("tiled/rs-tiled/tiled_group_layers.tmx --wall-layer group-2", 8, 8, 55),
    ("tiled/rs-tiled/tiled_base64_zlib_infinite.tmx --wall-values 0", 64, 64, 2_304),
    ("tiled/pytiled/b64_zlib/map.json --wall-values 1..8", 8, 6, 40),
    ("tiled/pytiled/infinite_map/map.json --wall-values 0", 8, 8, 48),
]


def run(*args: str | Path, file_limit: int = GIGABYTE) -> subprocess.CompletedProcess[str]:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    command = [WAYFIELD, "--threads", "2", *args]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=limit, check=False)


def size_of(*args: str | Path) -> tuple[int, int, int]:
    ran = run(*args, "--json")
    assert ran.returncode == 0, (args, ran.stderr)
    facts = json.loads(ran.stdout)
    return facts["width"], facts["height"], facts["walkable"]


def check_known(folder: Path) -> None:
    copies = [folder / f"copy-{kind}.{kind}" for kind in "wayfield map png yaml tmx tmj".split()]
    for line, *size in KNOWN:
        name, *options = line.split()
        outputs = [f"--output={copy}" for copy in copies]
        assert size_of("convert", FILES / name, *options, *outputs) == tuple(size), line
        for copy in copies:
            assert size_of("info", copy) == tuple(size), (line, copy)


def check_tiled(folder: Path) -> None:
    """One map in four encodings gives one result, and every map loads."""
    results = set()
    for encoding in ["csv", "base64_external", "base64_zlib", "base64_zstandard"]:
        path = FILES / f"tiled/rs-tiled/tiled_{encoding}.tmx"
        size_of("convert", path, "--wall-values", "0,35", "-o", folder / "one.map")
        results.add((folder / "one.map").read_bytes())
    assert len(results) == 1
    for path in [*FILES.rglob("*.tmx"), *FILES.rglob("map.json"), *FILES.rglob("level_*.json")]:
        assert size_of("info", path, "--wall-values", "0")[2] > 0
        assert "--wall-layer" in run("info", path).stderr, path


def zeros_in_zlib(megabytes: int, first: bytes = b"") -> bytes:
    """An unfinished stream, made by repeating one block."""
    packer = zlib.compressobj(9)
    start = packer.compress(first) + packer.flush(zlib.Z_FULL_FLUSH)
    return start + (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes


def png(side: int, data: bytes) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + data)


def tmx(side: int, compression: str, data: bytes) -> bytes:
    start = f'<map width="{side}" height="{side}"><layer name="walls">'
    start += f'<data encoding="base64" compression="{compression}">'
    return start.encode() + base64.b64encode(data) + b"</data></layer></map>"


def hostile_files() -> dict[str, bytes]:
    """Each file's name, with any options after it, and its bytes."""
    zstd_zeros = b"\x28\xb5\x2f\xfd\x00\x58" + b"\x02\x00\x10\x00" * 40_000
    aliases = "".join(f"k{i}: &k{i} [{f'*k{i - 1},' * 9}]\n" for i in range(1, 30))
    floor = '{"width":16384,"height":16384,"costs":"floats","classes":true}'
    scene = f'{{"floors":[{",".join([floor] * 99)}],"links":[],"storeys":true,"terrain":true,'
    array = b"{'descr':'<f8','fortran_order':True,'shape':(16384,16384)}"
    vast = b'<object width="1e9" height="1e9"/>' * 1000
    return {
        "zlib.tmx": tmx(16, "zlib", zeros_in_zlib(4000)),
        "zstd.tmx": tmx(16, "zstd", zstd_zeros),
        "vast.tmx": tmx(60_000, "zlib", zeros_in_zlib(1)),
        "objects.tmx": b'<map width="4096" height="4096"><objectgroup name="walls">%s</objectgroup></map>' % vast,
        "nested.tmx": b"<map>" + b"<group>" * 1_000_000,
        "many.tmj": b'{"layers":[' + b"{}," * 5_000_000 + b"{}]}",
        "vast.png": png(60_000, zeros_in_zlib(3600)),
        "padded.png": png(16, zeros_in_zlib(4000)),
        "costly.png --costs": png(16_384, zeros_in_zlib(300, b"\x00\x80")),
        "claim.pgm": b"P5 16384 16384 65535\n",
        "claim.map": b"type octile\nheight 16384\nwidth 16384\nmap\n",
        "claim.npy --costs": b"\x93NUMPY\x01\x00" + struct.pack("<H", len(array)) + array,
        "claim.wayfield": f'wayfield scene 1\n{scene}"frame":{{"first_cell":[0,0]}}}}\n'.encode(),
        "aliases.yaml": f"k0: &k0 [a]\n{aliases}image: *k29\n".encode(),
        "nested.yaml": b"origin: " + b"[" * 500_000,
        "endless.csv --costs": b'"' + b"1,1\n" * 3_000_000,
        "nested.json --costs": b"[" * 1_000_000,
    }


def check_hostile(folder: Path) -> None:
    for line, content in hostile_files().items():
        name, *options = line.split()
        (folder / name).write_bytes(content)
        ran = run("info", folder / name, *options)
        assert ran.returncode == 2 and name in ran.stderr, (line, ran.returncode, ran.stderr)
        print(ran.stderr.replace(f"error: {folder}/", ""), end="")


def check_failed_write(folder: Path) -> None:
    """A write that runs out of room leaves the old file, and nothing else."""
    folder.mkdir()
    old = folder / "old.map"
    old.write_text("old")
    ran = run("convert", FILES / "png/maze_small.png", "-o", old, file_limit=100_000)
    assert ran.returncode == 2 and "old.map" in ran.stderr, ran.stderr
    assert old.read_text() == "old" and list(folder.iterdir()) == [old]


with tempfile.TemporaryDirectory() as scratch:
    check_known(Path(scratch))
    check_tiled(Path(scratch))
    check_hostile(Path(scratch))
    check_failed_write(Path(scratch) / "full")
