"""The page draws the desktop's world for the seed in its address, and reroutes as the window does."""

import base64
import contextlib
import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from typing import Any

from drive import FLOOR, HEIGHT, WIDTH, Picture, reroute, screenshot, wait_until

TOWN = {"size": "200x200", "seed": "7", "bots": "200", "ticks": "20", "paused": "", "route": "", "no-panel": ""}
CHROMIUM = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Page:
    """A tab, driven through the WebDriver protocol."""

    def __init__(self, driver: str, site: str) -> None:
        self.url, self.site = f"{driver}/session", site
        screen = {"deviceMetrics": {"width": WIDTH, "height": HEIGHT, "pixelRatio": 1, "touch": False, "mobile": False}}
        options = {"binary": shutil.which("chromium"), "args": CHROMIUM, "mobileEmulation": screen}
        self.url += "/" + self.ask("", {"capabilities": {"alwaysMatch": {"goog:chromeOptions": options}}})["sessionId"]

    def ask(self, command: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + command, data, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=180) as reply:
            return json.load(reply)["value"]

    def visit(self, options: dict[str, str]) -> None:
        query = "&".join(f"{name}={value}" if value else name for name, value in options.items())
        self.ask("/url", {"url": f"{self.site}/?{query}"})

    def text(self) -> str:
        return str(self.ask("/execute/sync", {"script": "return document.body.innerText", "args": []}))

    def look(self) -> Picture:
        # On a busy machine, Chromium gives up on a screenshot while its first frame is being drawn.
        for _ in range(4):
            with contextlib.suppress(urllib.error.HTTPError):
                return Picture.of(base64.b64decode(self.ask("/screenshot")))
        sys.exit("Chromium took no screenshot")

    def title(self) -> str:
        return str(self.ask("/title"))

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        first, last = ({"type": "pointerMove", "x": x, "y": y} for x, y in (start, end))
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.ask("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": [first, down, last, up]}]})

    def type(self, key: str) -> None:
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.ask("/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})


def check(page: Page) -> None:
    same, other = screenshot(TOWN), screenshot({**TOWN, "seed": "8"})
    if same.likeness(other) > 0.7:
        sys.exit("the desktop draws two seeds alike, so a likeness would prove nothing")
    page.visit(TOWN)
    wait_until("the page draws the desktop's city", lambda: page.look().likeness(same) > 0.95)
    page.visit({"seed": "seven"})
    wait_until("a bad seed is named", lambda: "seven" in page.text())
    page.visit(FLOOR)
    reroute(page)


def main() -> None:
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=sys.argv[1])
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), files)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            started = next(line for line in driver.stdout or () if "started successfully" in line)
            page = Page(f"http://127.0.0.1:{started.split()[-1].rstrip('.')}", f"http://127.0.0.1:{server.server_port}")
            try:
                check(page)
            finally:
                page.ask("", method="DELETE")
        finally:
            driver.kill()


if __name__ == "__main__":
    main()
