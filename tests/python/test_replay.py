"""The replay player, in headless Chromium."""

import json
import subprocess
from itertools import pairwise

import pytest
from browser import NARROW, chromium, visit
from conftest import BINARY
from playwright.sync_api import expect

BATTLE = ["mixed-armies", "--ours", "Target Squishies"]
FOG = ["hunt", "--ours", "uniform"]
AWKWARD = "=\"Ж'漢</script><img src=x onerror=alert(1)>&amp;" + "w" * 40
READ_ROWS = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
COUNT_FRAME_REQUESTS = """async () => {
    let requests = 0;
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => (requests++, request(callback));
    for (let frame = 0; frame < 3; frame++) await new Promise(request);
    return requests;
}"""


def run(*arguments):
    command = [BINARY, *arguments, "--backend", "cpu", "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def record(folder, matchup):
    run("replay", *matchup, "--out", folder / "replay.html")
    return folder / "replay.html"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def battle(tmp_path_factory):
    return record(tmp_path_factory.mktemp("battle"), BATTLE)


@pytest.fixture(scope="module")
def fog(tmp_path_factory):
    return record(tmp_path_factory.mktemp("fog"), FOG)


def title(unit_type, unit):
    return f"{unit_type} {unit}"


def assert_panel_shows(panel, pick):
    """The pick is one of `explain`'s, of a unit with a single slot."""
    expect(panel.locator(".heading").first).to_contain_text(title(pick["type"], pick["unit"]))
    expect(panel.locator(".verdict b")).to_have_text(f"Picks {title(pick['target_type'], pick['target']['unit'])}")
    validators = pick["profile"]["validators"]
    expect(panel.locator(".validators li")).to_contain_text(validators)
    rows = panel.locator("tbody tr").evaluate_all(READ_ROWS)
    for (name, *passes, rank, distance, vitality), candidate in zip(rows, pick["candidates"], strict=True):
        assert name == title(candidate["type"], candidate["unit"])
        assert passes == ["✓" if index in candidate["passed"] else "–" for index in range(len(validators))]
        assert int(rank) == candidate["rank"]
        assert float(distance) == pytest.approx(candidate["distance"], abs=0.07)
        assert int(vitality) == pytest.approx(candidate["health"] + candidate["shields"], abs=2)


def busiest_pick(explanation):
    return max(explanation["picks"], key=lambda pick: (len({one["rank"] for one in pick["candidates"]}), pick["unit"]))


@pytest.mark.parametrize("replay", ["battle", "fog"])
def test_it_plays_pauses_and_scrubs_on_a_phone(browser, replay, request):
    with visit(browser, request.getfixturevalue(replay), NARROW) as tab:
        start = (tab.time(), tab.picture(0), tab.picture(1))
        assert tab.tick() == 0, "reduced motion must not play by itself"
        tab.page.get_by_label("Play", exact=True).click()
        expect(tab.page.locator(".time")).not_to_have_text(start[0])
        tab.page.get_by_label("Pause").click()
        assert tab.page.evaluate(COUNT_FRAME_REQUESTS) == 0

        tab.scrub(80)
        assert tab.time().startswith("5.0 s")
        assert tab.picture(0) != start[1] and tab.picture(1) != start[2]
        tab.page.get_by_label("Unit to inspect").select_option("ours 4")
        expect(tab.panel().locator(".rules")).to_be_visible()
        assert tab.overflow() == 0


def test_it_starts_by_itself_and_obeys_the_keyboard(browser, battle):
    with visit(browser, battle, reduced_motion="no-preference") as tab:
        expect(tab.page.get_by_label("Pause")).to_be_visible()
        tab.page.keyboard.press("Space")
        expect(tab.page.get_by_label("Play", exact=True)).to_be_visible()
        tab.scrub(40)
        for key, tick in [("ArrowRight", 44), ("Shift+ArrowRight", 80), ("ArrowLeft", 76)]:
            tab.page.keyboard.press(key)
            assert tab.tick() == tick
        fitted = tab.picture()
        tab.page.keyboard.press("+")
        assert tab.picture() != fitted
        tab.page.keyboard.press("0")
        assert tab.picture() == fitted
        tab.page.keyboard.press("End")
        expect(tab.page.locator(".banner:visible")).to_have_count(2)


def test_the_map_zooms_and_pans_but_leaves_the_plain_wheel_to_the_page(browser, battle):
    with visit(browser, battle, (1280, 600)) as tab:
        mouse, keyboard, pictures = tab.page.mouse, tab.page.keyboard, [tab.picture(0)]
        tab.map().hover()
        keyboard.down("Control")
        mouse.wheel(0, -100)
        keyboard.up("Control")
        expect(tab.page.locator(".fit.is-on")).to_have_count(0)
        pictures.append(tab.picture(0))
        tab.map().drag_to(tab.map(), target_position={"x": 200, "y": 100})
        pictures.append(tab.picture(0))
        assert len(set(pictures)) == 3
        mouse.wheel(0, 100)
        tab.page.wait_for_function("scrollY > 0")
        assert tab.picture(0) == pictures[-1]


def test_it_waits_when_it_is_far_down_a_page(browser, battle, tmp_path):
    page = battle.read_text(encoding="utf-8").replace("<h1>", '<h1 style="height: 3000px">')
    (tmp_path / "long.html").write_text(page, encoding="utf-8")
    with visit(browser, tmp_path / "long.html", reduced_motion="no-preference") as tab:
        assert tab.page.evaluate(COUNT_FRAME_REQUESTS) == 0
        assert tab.tick() == 0


def test_a_clicked_unit_shows_what_explain_says_in_both_fights(browser, battle):
    champion, baseline = (run("explain", *matchup, "--at", "4") for matchup in [BATTLE, BATTLE[:1]])
    pick = busiest_pick(champion)
    assert {candidate["rank"] > 0 for candidate in pick["candidates"]} == {True, False}
    with visit(browser, battle) as tab:
        tab.scrub(champion["tick"] + 1)
        unmarked = tab.picture(0)
        tab.click_unit("ours", pick["unit"])
        assert tab.picture(0) != unmarked
        assert_panel_shows(tab.panel(1), pick)
        assert_panel_shows(tab.panel(0), next(one for one in baseline["picks"] if one["unit"] == pick["unit"]))

        tab.click_unit("theirs", pick["target"]["unit"])
        expect(tab.panel().locator(".heading").first).to_contain_text(
            title(pick["target_type"], pick["target"]["unit"])
        )


def test_fog_has_layers_and_explains_its_picks(browser, fog):
    explanation = run("explain", *FOG, "--at", "60")
    pick = busiest_pick(explanation)
    with visit(browser, fog) as tab:
        tab.scrub(160)
        for layer in ["fog", "heat", "claims"]:
            shown = tab.picture()
            tab.page.locator(f"[name={layer}]").uncheck()
            assert tab.picture() != shown, layer
        tab.scrub(explanation["tick"])
        # The attackers overlap at this scale, so the one to check is chosen from the list.
        tab.click_unit("theirs", pick["target"]["unit"])
        expect(tab.panel()).to_contain_text(title(pick["target_type"], pick["target"]["unit"]))
        tab.page.get_by_label("Unit to inspect").select_option(f"ours {pick['unit']}")
        assert_panel_shows(tab.panel(), pick)


def test_a_wave_does_not_glide_from_where_its_forerunner_died(browser, tmp_path):
    (tmp_path / "waves.toml").write_text("""
        time_limit = 30
        ours = [{ unit = "Zergling", at = [2, 16], waves = { every = 1, limit = 1 } }]
        theirs = [{ unit = "Archon", at = [16, 16], order = "hold" }]
    """)
    track = """root => Array.from({ length: root.player.reel.ticks }, (_, tick) =>
        root.player.reel.fights[0].bodyAt(0, tick)?.x)"""
    with visit(browser, record(tmp_path, [tmp_path / "waves.toml"])) as tab:
        places = [x for x in tab.page.locator(".player").evaluate(track) if x is not None]
    returns = [after for before, after in pairwise(places) if after < before]
    assert returns and max(returns) < 3


def test_names_stay_text(browser, tmp_path):
    name = json.dumps(AWKWARD)
    (tmp_path / "names.toml").write_text(f"""
        name = {name}
        ours = [{{ unit = "Marine", name = {name}, at = [14, 16] }}]
        theirs = [{{ unit = "Zergling", at = [18, 16] }}]
    """)
    playbook = tmp_path / "=<b>'Ж\"&amp;.toml"
    playbook.write_text("profiles.Marine.attack.scan_radius = 7")
    with visit(browser, record(tmp_path, [tmp_path / "names.toml", "--ours", playbook]), NARROW) as tab:
        tab.click_unit("ours", 0)
        assert tab.page.locator("h1").text_content() == f"{AWKWARD}, seed 1"
        assert tab.page.locator(".label").last.text_content() == playbook.name
        assert tab.panel().locator(".heading b").first.text_content() == f"Marine 0 ({AWKWARD})"
        assert tab.page.locator("img").count() == 0
        assert tab.overflow() == 0
