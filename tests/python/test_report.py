"""A run's report and the comparison of two runs, in headless Chromium."""

import json
import subprocess

import pytest
from browser import NARROW, WIDE, chromium, visit
from conftest import BINARY
from playwright.sync_api import expect

AWKWARD = "=\"Ж'漢</script><img src=x onerror=alert(1)>&amp;"
SPAWNER = f"{AWKWARD} lane"
FOLDERS = ["=\"Ж'漢<img src=x>&amp;", "plain"]
JOB = """
name = NAME
generations = 3
population = 8
fights = 4
validation_fights = 16
test_fights = 32

[[scenarios]]
name = NAME
time_limit = 10
roster = { extends = "sc2", units = { NAME = { like = "Roach" } } }
ours = [{ unit = "Stalker", name = SPAWNER, at = [12, 16] }]
theirs = [{ unit = NAME, at = [18, 14] }, { unit = "Zergling", at = [18, 18] }]
""".replace("NAME", json.dumps(AWKWARD)).replace("SPAWNER", json.dumps(SPAWNER))
SIZES = pytest.mark.parametrize("size", [WIDE, NARROW], ids=["wide", "narrow"])
READ_STYLE = """element => ["font", "color", "background", "margin", "padding", "border-left"].map(
    name => getComputedStyle(element).getPropertyValue(name))"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two runs of one job, their comparison, and a replay with a page of its own."""
    folder = tmp_path_factory.mktemp("report")

    def evochamber(*arguments):
        subprocess.run([BINARY, *arguments], cwd=folder, stdout=subprocess.DEVNULL, check=True)

    (folder / "job.toml").write_text(JOB, encoding="utf-8")
    for seed, name in enumerate(FOLDERS, 1):
        evochamber("run", "job.toml", "--seed", str(seed), "--out", name, "--backend", "cpu")
    evochamber("report", *FOLDERS, "--out", "comparison.html")
    evochamber("replay", "3s5z", "--out", "replay.html", "--backend", "cpu")
    return folder


@pytest.fixture
def report(folder):
    return folder / FOLDERS[0] / "report.html"


def assert_fits_and_stays_text(tab):
    """Each chart shows one of its two drawings, and no name has become an element."""
    charts = tab.page.locator("main > figure")
    assert tab.page.locator("main > figure svg:visible").count() == charts.count() > 0
    assert tab.page.locator("img").count() == 0
    assert tab.overflow() == 0


@SIZES
def test_a_report_fits_the_window_and_its_names_stay_text(browser, report, size):
    with visit(browser, report, size) as tab:
        assert tab.page.title() == f"{AWKWARD}: Evochamber report"
        assert tab.page.locator("h1").text_content() == AWKWARD
        expect(tab.page.locator(".answer .verdict")).to_be_visible()
        for summary in tab.page.locator("main > details > summary").all():
            summary.click()
        assert_fits_and_stays_text(tab)


@SIZES
def test_a_reports_player_scrubs_and_shows_a_clicked_unit(browser, report, size):
    with visit(browser, report, size) as tab:
        start = tab.picture()
        tab.scrub(16)
        assert tab.time().startswith("1.0 s")
        assert tab.picture() != start
        for side, title in [("ours", f"Stalker 0 ({SPAWNER})"), ("theirs", f"{AWKWARD} 0")]:
            tab.click_unit(side, 0)
            expect(tab.panel()).to_be_visible()
            expect(tab.panel().locator(".heading b").first).to_have_text(title)
            assert_fits_and_stays_text(tab)


def test_the_reports_style_leaves_the_players_verdict_alone(browser, folder, report):
    styles = []
    for page in (report, folder / "replay.html"):
        with visit(browser, page) as tab:
            tab.page.get_by_label("Unit to inspect").select_option("ours 0")
            styles.append(tab.page.locator(".player .verdict").first.evaluate(READ_STYLE))
    assert styles[0] == styles[1]


@SIZES
def test_a_comparison_fits_the_window_and_its_names_stay_text(browser, folder, size):
    with visit(browser, folder / "comparison.html", size) as tab:
        assert tab.page.locator(".cards h3").all_text_contents() == FOLDERS
        expect(tab.page.locator(".cards .aside")).to_contain_text([f"{AWKWARD}, seed {seed}" for seed in (1, 2)])
        assert_fits_and_stays_text(tab)
