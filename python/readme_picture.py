"""Takes the README's picture of the replay player: a unit selected in mid-fight.

    python readme_picture.py target/release/evochamber docs/replay.png

It needs Playwright and Pillow, and chromium on PATH.
"""

import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

MATCHUP = ["colossus-vs-thor", "--ours", "Target Light"]
TICK = 123
UNIT = "Colossus 0"
WIDTH = 1000
OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# Coloured fringes on letters would take many more bytes.
DRAWING_FLAGS = ["--disable-gpu", "--disable-lcd-text"]
CROPPING_STYLE = "h1, footer { display: none } main { padding: 16px !important }"


def photograph(replay: Path) -> bytes:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE_FLAGS + DRAWING_FLAGS)
        page = browser.new_page(viewport={"width": WIDTH, "height": 1000}, offline=True, reduced_motion="reduce")
        page.goto(replay.as_uri())
        page.add_style_tag(content=CROPPING_STYLE)
        page.get_by_label("Time").fill(str(TICK))
        page.get_by_label("Unit to inspect").select_option(label=UNIT)
        page.evaluate("document.activeElement.blur()")
        return page.locator("main").screenshot()


def main(binary: str, out: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "replay.html")
        subprocess.run([binary, "replay", *MATCHUP, "--backend", "cpu", "--out", replay], check=True)
        picture = photograph(replay)
    # A palette takes a third of the bytes.
    Image.open(io.BytesIO(picture)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        out, optimize=True
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
