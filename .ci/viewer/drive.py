"""What the checks of the window and of the page share: reading pixels, and one user's visit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

WIDTH, HEIGHT, PANEL = 800, 480, 296
SIDE = 40
FLOOR = {"world": "blocks", "size": f"{SIDE}x{SIDE}", "walls": "0", "bots": "0", "camera": "map"}
PATIENCE_SECONDS = 90

Color = tuple[int, int, int]
Cell = tuple[int, int]


@dataclass
class Picture:
    width: int
    pixels: bytes

    @classmethod
    def of(cls, png: bytes) -> "Picture":
        ppm = subprocess.run(["convert", "png:-", "-depth", "8", "ppm:-"], input=png, capture_output=True, check=True)
        _, size, _, pixels = ppm.stdout.split(b"\n", 3)
        return cls(int(size.split()[0]), pixels)

    def color(self, x: int, y: int) -> Color:
        red, green, blue = self.pixels[3 * (y * self.width + x) :][:3]
        return red, green, blue

    def cells(self, is_wanted: Callable[[Color], bool]) -> set[Cell]:
        """The cells of the floor whose middles have a wanted colour."""
        return {(x, y) for x in range(SIDE) for y in range(SIDE) if is_wanted(self.color(*pixel_of((x, y))))}

    def likeness(self, other: "Picture") -> float:
        """The share of the colour values that are nearly the same in both."""
        return sum(abs(a - b) < 16 for a, b in zip(self.pixels, other.pixels, strict=True)) / len(self.pixels)


class Screen(Protocol):
    def look(self) -> Picture: ...
    def title(self) -> str: ...
    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None: ...
    def type(self, key: str) -> None: ...


def pixel_of(cell: Cell) -> tuple[int, int]:
    """The map camera leaves a twentieth of the map's height free above and below it."""
    scale = HEIGHT / (1.1 * SIDE)
    x, y = ((place + 0.5 - SIDE / 2) * scale for place in cell)
    return int((PANEL + WIDTH) / 2 + x), int(HEIGHT / 2 + y)


def is_route(color: Color) -> bool:
    return color[0] > 220 and color[1] < 110 and 150 < color[2] < 215


def is_new_wall(color: Color) -> bool:
    return color[0] > 190 and 70 < color[1] < 135 and color[2] < 100


def wait_until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"never saw that {what}")
        time.sleep(0.3)
    print(f"saw that {what}", flush=True)


def flags(options: dict[str, str]) -> list[str]:
    return [f"--{name}={value}" if value else f"--{name}" for name, value in options.items()]


def screenshot(options: dict[str, str]) -> Picture:
    """What the desktop viewer draws with no display."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "picture.png")
        command = [os.environ["VIEWER"], *flags(options), f"--window={WIDTH}x{HEIGHT}", f"--screenshot={file}"]
        subprocess.run(command, env={**os.environ, "DISPLAY": ""}, check=True, timeout=PATIENCE_SECONDS)
        return Picture.of(file.read_bytes())


def reroute(screen: Screen) -> None:
    """Clicks two cells of the empty floor, and paints a wall across the path between them."""
    straight = {(x, 20) for x in range(9, 31)}
    wall = {(20, y) for y in range(10, 27)}
    wait_until("the floor is there", lambda: screen.title() == "blocks 1 - Wayfield")
    for cell in (5, 20), (35, 20):
        screen.drag(pixel_of(cell), pixel_of(cell))
    wait_until("the path is straight", lambda: straight <= screen.look().cells(is_route))

    def is_rerouted() -> bool:
        picture = screen.look()
        route = picture.cells(is_route)
        return wall <= picture.cells(is_new_wall) and (20, 28) in route and (16, 20) not in route

    screen.type("3")
    screen.drag(pixel_of((20, 10)), pixel_of((20, 26)))
    wait_until("the path goes round the nearer end of the wall", is_rerouted)
    wait_until("the title marks the edit as unsaved", lambda: screen.title() == "*blocks 1 - Wayfield")
