"""Opens pages in the headless Chromium on PATH, and works the replay player in them."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

WIDE = (1280, 900)
NARROW = (375, 740)
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def chromium():
    """One browser, which is slow to start: share it among a module's tests."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need chromium on PATH"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=OFFLINE_FLAGS) as browser,
    ):
        yield browser


@contextmanager
def visit(browser, file, size=WIDE, **options):
    """Opens a file, and fails at the end if it logged an error, threw one, or asked for anything but itself.

    The options are those of Playwright's `new_context`. By default nothing plays by itself.
    """
    viewport = {"width": size[0], "height": size[1]}
    with browser.new_context(
        **{"viewport": viewport, "offline": True, "reduced_motion": "reduce", **options}
    ) as context:
        tab = Tab(context.new_page(), Path(file).resolve().as_uri())
        try:
            tab.load()
            yield tab
        finally:
            assert not tab.problems, tab.problems


class Tab:
    """A page that may hold a player. Fights count from 0 on the left, and units as `explain` counts them."""

    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.problems = []
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.problems.append(f"thrown: {error.stack}"))
        page.on("request", self._note_request)

    def _note_message(self, message):
        if message.type == "error":
            self.problems.append(f"logged: {message.text}")

    def _note_request(self, request):
        if request.url != self.address and not request.url.startswith(("data:", "blob:")):
            self.problems.append(f"requested: {request.url}")

    def load(self):
        self.page.goto(self.address)
        self.page.wait_for_selector(".player[aria-busy]", state="detached")

    def overflow(self):
        """By how many pixels the page is wider than its window."""
        return self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")

    def scrub(self, tick):
        self.page.locator(".player .scrubber").fill(str(tick))

    def tick(self):
        return int(self.page.locator(".player .scrubber").input_value())

    def time(self):
        return self.page.locator(".player .time").inner_text()

    def map(self, fight=-1):
        return self.page.locator(".player .map canvas").nth(fight)

    def picture(self, fight=-1):
        """What a fight's map shows, for comparing."""
        return self.map(fight).evaluate("canvas => canvas.toDataURL()")

    def click_unit(self, side, unit, fight=-1):
        """Clicks where a living unit is drawn. Its side is `ours` or `theirs`."""
        find = "(root, [fight, key]) => root.player.stages.at(fight).scene.bodies.find(b => b.unit.key === key).pixel"
        self.map(fight).click(position=self.page.locator(".player").evaluate(find, [fight, f"{side} {unit}"]))

    def panel(self, fight=-1):
        """The locator of a fight's panel on the selected unit."""
        return self.page.locator(".player .panel").nth(fight)
