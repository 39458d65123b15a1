"""Each viewer command of the manual and of `--help` draws a picture."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from drive import PATIENCE_SECONDS, Picture

COMMAND = r"^ *(?:wayfield-viewer|cargo run --release -p wayfield-viewer(?: --)?)( .*|)$"
MAP = "type octile\nheight 3\nwidth 200\nmap\n" + "\n".join(["." * 200, ".@" * 100, "." * 200])


def main() -> None:
    viewer = os.environ["VIEWER"]
    pages = [Path(name).read_text(encoding="utf-8") for name in ("README.md", "docs/viewer.md")]
    text = "\n".join([*pages, subprocess.check_output([viewer, "--help"], text=True)])
    commands = {tuple(shlex.split(line, comments=True)) for line in re.findall(COMMAND, text, re.M)}
    if len(commands) < 5:
        sys.exit(f"found too few commands: {commands}")
    for command in sorted(commands):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "my.map").write_text(MAP)
            small = [] if "--window" in command else ["--window=320x200"]
            hidden = [] if "--screenshot" in command else ["--screenshot=out.png"]
            subprocess.run([viewer, *command, *small, *hidden], cwd=folder, check=True, timeout=PATIENCE_SECONDS)
            (file,) = Path(folder).glob("*.png")
            if len(set(Picture.of(file.read_bytes()).pixels)) < 100:
                sys.exit(f"the picture of {command} is blank")
        print("drew", *command, flush=True)


if __name__ == "__main__":
    main()
