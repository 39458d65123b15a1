"""The real window routes and reroutes under the pointer, and says so when it cannot open."""

import os
import subprocess
import sys

from drive import FLOOR, HEIGHT, WIDTH, Picture, flags, is_new_wall, reroute, wait_until


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, check=True, timeout=90).stdout


class Window:
    def __init__(self) -> None:
        self.id = xdotool("search", "--sync", "--onlyvisible", "--name", "Wayfield").strip()
        xdotool("windowfocus", self.id)

    def look(self) -> Picture:
        return Picture.of(subprocess.check_output(["import", "-silent", "-window", self.id, "png:-"]))

    def title(self) -> str:
        return xdotool("getwindowname", self.id).strip()

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        move = ["mousemove", "--window", self.id]
        xdotool(*move, *start, "mousedown", 1, *move, *end, "mouseup", 1)

    def type(self, key: str) -> None:
        xdotool("key", key)


def keep_edits(window: Window) -> None:
    def corner() -> int:
        return sum(window.look().color(WIDTH - 4, HEIGHT // 2))

    bright = corner()
    window.type("n")
    wait_until("a question dims the window before the next seed is taken", lambda: corner() < 0.8 * bright)
    window.type("Escape")
    wait_until("cancelling keeps the wall", lambda: corner() > 0.9 * bright and window.look().cells(is_new_wall))
    window.type("ctrl+z")
    wait_until("undoing removes it", lambda: not window.look().cells(is_new_wall))


def expect_advice(lacking: str, environment: dict[str, str]) -> None:
    ran = subprocess.run(
        [os.environ["VIEWER"]], env=environment, capture_output=True, text=True, timeout=60, check=False
    )
    if ran.returncode != 2 or "wayfield simulate" not in ran.stderr:
        sys.exit(f"with no {lacking}: {ran}")
    print(f"with no {lacking} it points to wayfield simulate")


def main() -> None:
    with subprocess.Popen([os.environ["VIEWER"], *flags(FLOOR), f"--window={WIDTH}x{HEIGHT}"]) as viewer:
        try:
            window = Window()
            reroute(window)
            keep_edits(window)
        finally:
            viewer.kill()
    expect_advice("display", {name: value for name, value in os.environ.items() if "DISPLAY" not in name})
    expect_advice("adapter", {**os.environ, "WGPU_BACKEND": "metal"})


if __name__ == "__main__":
    main()
