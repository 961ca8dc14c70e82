"""The Galaxy export in a mock game: its orders, its dialogs, its limits and its text."""

import html
import itertools
import json
import re

import pytest
from galaxy_game import CAST, CATALOGS, PREP, SCAN_PERIOD, Game, Order, abilities_of, bits, build, export, roster_entry

GOAL = (60, 10)
ATTACK_MOVE = Order("attack", GOAL)
AWKWARD_NAMES = [
    'Say "hi"',
    "C:\\new\\",
    "</script>",
    '<c val="ff0000">Red</c> &amp;',
    "=1+1",
    "Цель 目标",
    "// a /* b",
]
DESCRIPTION = 'One line,\nthen "); CS_Start(); \\\n// END TABLES\r\n' + "目<" * 450
PRESETS = {
    "Closest": {},
    "Armored": {"validators": ["Armored"]},
    "Weakest": {"pick": "lowest Current Health", "retarget": "outranked"},
    "Stubborn": {"retarget": "dead"},
    "Not Doomed": {"validators": ["Expected Vitality > 0"]},
    "Within Damage": {"validators": ["Current Health <= Caster Damage"]},
    "Same Share": {"validators": ["Current Vitality = Caster Current Health Percent"]},
    "In Range": {"scan_radius": {"from": "range", "cells": 0}, "validators": ["Armored"]},
    "Unarmed Air": {"sort": "linear", "validators": ["Flying", "Damage = 0", "without Attacks Ground"]},
    "Undead": {"validators": ["<Нежить>"]},
    "Far Threat": {"scan_radius": {"from": "edge", "cells": 128}, "pick": "highest Threat"},
}
ROSTER = r"""
extends = "sc2"
name = 'A roster\'
attributes = ["<Нежить>"]
units.Roach.weapon.game_id = "Spit"

[units.'=Ghoul "<c>" \']
like = "Zergling"
game_id = "Ghoul"
attributes = ["<Нежить>"]
"""
CAPACITIES = {"SPAWNERS": 3, "UNITS": 12, "EDITED": 3, "FOREIGN_TYPES": 1, "HITS": 4}
# The editor's lines.
SLOT, RADIUS, SORT, FIRST, SECOND, LAST = 0, 1, 2, 3, 4, -1


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """A hand-edited menu, exported and given small capacities."""
    folder = tmp_path_factory.mktemp("galaxy")
    menu = json.loads(export("Game Default", to="json"))
    for name, preset in PRESETS.items():
        validators = [{"sentence": sentence} for sentence in preset.get("validators", [])]
        menu["presets"].append({**preset, "name": name, "validators": validators})
    for index, name in enumerate(AWKWARD_NAMES):
        menu["presets"].append({"name": name, "description": DESCRIPTION})
        menu["defaults"].append({"for": "spawner", "spawner": f"{index} {name}", "slot": "attack", "preset": name})
    menu["defaults"] += [{"for": "spawner", "spawner": name, "slot": "attack", "preset": name} for name in PRESETS]
    for unit, preset in {"Marine": "Closest", "SiegeTank": "Closest", "SiegeTankSieged": "Armored"}.items():
        menu["defaults"].append({"for": "unit", "unit": unit, "slot": "attack", "preset": preset})
    (folder / "menu.json").write_text(json.dumps(menu), encoding="utf-8")
    (folder / "roster.toml").write_text(ROSTER, encoding="utf-8")
    script = export(folder / "menu.json", "--roster", folder / "roster.toml")
    for capacity, count in CAPACITIES.items():
        script = re.sub(rf"(?<=const int CS_MAX_{capacity} = )\d+", str(count), script)
    return build(script, folder)


class Map(Game):
    def __init__(self, program):
        super().__init__(program)
        self.tags = itertools.count(1)

    def kind(self, name, **changes):
        ids = [ability["game_id"] for ability in abilities_of(name).values()]
        return self.define(roster_entry(name) | changes, ids), ids

    def add(self, player, name, x, y=10, life=None, changes=(), **flags):
        tag, stats = next(self.tags), roster_entry(name) | dict(changes)
        kind, ids = self.kind(name, **dict(changes))
        pools = life or stats["health"], stats["shields"], stats["energy"]["max"]
        self.tell("spawn", tag, player, kind)
        self.set_state(tag, (x, y), map(bits, pools), ids, **flags)
        return tag

    def enemy(self, name, x, **options):
        return self.add(2, name, x, **options)

    def recruit(self, spawner, name="Marine", player=1, x=10, **options):
        tag = self.add(player, name, x, **options)
        self.report(spawner, tag, GOAL)
        return tag

    def recruit_with(self, preset, name="Marine", **options):
        return self.recruit(self.register(1, preset, name), name, **options)

    def targets(self, *tags):
        """Whom these units go for after the next scan."""
        self.play()
        return [self.orders(tag)[0].target for tag in tags]

    def open_editor(self, player, spawner):
        self.tell("menu", player, spawner)
        self.use(player, LAST, "Manage Profiles")


@pytest.fixture
def game(program):
    with Map(program) as game:
        yield game


# Orders


def test_a_unit_is_ordered_only_when_its_target_changes_and_attack_moves_after_a_kill(game):
    marine, near, far = game.recruit(0), game.enemy("Zergling", 12), game.enemy("Zergling", 13)
    assert game.read_orders(marine) == (1, [ATTACK_MOVE])
    game.play(40)
    assert game.read_orders(marine) == (2, [Order("attack", near), ATTACK_MOVE])
    game.tell("kill", near)
    assert game.orders(marine) == [ATTACK_MOVE]
    game.play(40)
    assert game.read_orders(marine) == (3, [Order("attack", far), ATTACK_MOVE])
    game.tell("kill", far)
    game.play(40)
    assert game.read_orders(marine) == (4, [ATTACK_MOVE])


def test_an_attack_that_the_game_has_dropped_is_ordered_again(game):
    marine, zergling = game.recruit(0), game.enemy("Zergling", 12)
    game.play()
    game.tell("end order", marine, "attack")
    assert game.targets(marine) == [zergling]


@pytest.mark.parametrize(("name", "ability"), [("Marine", "attack"), ("Zealot", "attack"), ("Medivac", "move")])
def test_a_dropped_attack_move_is_ordered_again_until_the_unit_has_arrived(game, name, ability):
    unit = game.recruit(0, name)
    for x, expected in [(10, [Order(ability, GOAL)]), (55, []), (54.75, [Order(ability, GOAL)])]:
        game.tell("end order", unit, ability)
        game.set_state(unit, (x, 10), [1, 0, 0])
        game.play()
        assert game.orders(unit) == expected


def test_a_unit_that_cannot_walk_or_has_the_maps_order_is_not_sent_on(game):
    tank, marine, errand = game.recruit(0, "SiegeTankSieged"), game.recruit(0), Order("move", (5, 5))
    game.tell("end order", tank, "attack")
    game.give_order(marine, errand)
    game.play()
    assert (game.orders(tank), game.orders(marine)) == ([], [errand])


@pytest.mark.parametrize("name", ["Zealot", "SiegeTank"])
def test_the_maps_order_outlasts_a_report_without_a_goal_and_a_morph(game, name):
    unit = game.add(1, name, 10)
    game.give_order(unit, ATTACK_MOVE)
    game.report(0, unit)
    game.play()
    assert game.read_orders(unit) == (1, [ATTACK_MOVE])
    game.tell("morph", unit, game.kind("Roach")[0])
    game.give_order(unit, ATTACK_MOVE)
    game.play()
    assert game.read_orders(unit) == (2, [ATTACK_MOVE])


def test_the_maps_order_is_not_restored_after_a_kill_but_a_new_one_stands(game):
    idle, busy, zergling = game.add(1, "Marine", 10), game.add(1, "Marine", 10), game.enemy("Zergling", 12)
    for marine in (idle, busy):
        game.give_order(marine, ATTACK_MOVE)
        game.report(0, marine)
    assert game.targets(idle, busy) == [zergling, zergling]
    game.tell("kill", zergling)
    game.give_order(busy, ATTACK_MOVE)
    game.play()
    assert (game.orders(idle), game.orders(busy)) == ([], [ATTACK_MOVE])


def test_taking_the_goal_away_stops_only_the_scripts_own_orders(game):
    marine, medivac, diverted = game.recruit(0, life=5), game.recruit(0, "Medivac"), game.recruit(0)
    errand = Order("attack", (5, 5))
    game.give_order(diverted, errand)
    assert game.targets(medivac) == [marine]
    for unit in (marine, medivac, diverted):
        game.report(0, unit)
    assert [game.orders(unit) for unit in (marine, medivac, diverted)] == [[], [], [errand]]


def test_game_default_leaves_the_attack_to_the_game(game):
    zealot = game.recruit(0, "Zealot")
    game.enemy("Zergling", 12)
    game.play(40)
    assert game.read_orders(zealot) == (1, [ATTACK_MOVE])


def test_defaults_go_by_spawner_then_type_then_everyone(game):
    for name, unit_type, preset in [("ARMORED", "Marine", "Armored"), ("", "Marine", "Closest")]:
        game.tell("menu", 1, game.register(1, name, unit_type))
        assert game.screen(1)[1] == ["Attack", preset]
    game.tell("menu", 1, game.register(1, "Gateway", "Zealot"))
    assert game.screen(1)[1] == ["Attack", "Game Default"]


def test_a_unit_without_a_goal_stops_when_it_has_no_target(game):
    marine, zergling = game.add(1, "Marine", 10), game.enemy("Zergling", 12)
    game.report(0, marine)
    game.play()
    assert game.orders(marine) == [Order("attack", zergling)]
    game.set_state(zergling, (30, 10), [1, 0, 0])
    game.play()
    assert game.orders(marine) == []


def test_the_scan_radius_includes_its_end(game):
    marine, zergling = game.recruit_with("In Range"), game.enemy("Zergling", 12)
    end = 10 + 0.375 + 5 + roster_entry("Roach")["radius"]
    game.enemy("Roach", end + 1 / 256)
    assert game.targets(marine) == [zergling]
    roach = game.enemy("Roach", end)
    assert game.targets(marine) == [roach]


def test_a_lifted_unit_is_flying_and_unarmed(game):
    marine, zealot = game.recruit_with("Unarmed Air"), game.recruit_with("Closest", "Zealot")
    game.enemy("Corruptor", 11)
    lifted, grounded = game.enemy("Roach", 12, is_lifted=True), game.enemy("Roach", 13)
    assert game.targets(marine, zealot) == [lifted, grounded]


def test_a_rooted_unit_picks_only_what_is_in_range(game):
    free, rooted = (game.recruit_with("Far Threat", is_rooted=is_rooted) for is_rooted in (False, True))
    probe, zergling = game.enemy("Probe", 12), game.enemy("Zergling", 30)
    assert game.targets(free, rooted) == [zergling, probe]


def test_a_morph_takes_its_new_types_default_unless_the_player_has_chosen(game):
    plain, chosen = (game.register(1, "Factory", "SiegeTank") for _ in range(2))
    game.tell("menu", 1, chosen)
    game.use(1, 1, "Closest", "Weakest")
    tanks = [game.recruit(spawner, "SiegeTank") for spawner in (plain, chosen)]
    close, armored, weak = game.enemy("Zealot", 15), game.enemy("Roach", 21), game.enemy("Zergling", 22)
    assert game.targets(*tanks) == [close, close]
    for tank in tanks:
        game.tell("morph", tank, game.kind("SiegeTankSieged")[0])
    assert game.targets(*tanks) == [armored, weak]


def test_autocast_is_off_only_where_a_profile_rules(game):
    medivac, marine = game.recruit(0, "Medivac"), game.recruit(0, life=5)
    assert (game.ask("autocasts", medivac), game.ask("autocasts", marine)) == ([], ["Stimpack"])
    game.play()
    assert game.orders(medivac) == [Order("MedivacHeal", marine), Order("move", GOAL)]


def test_a_cast_that_has_begun_is_not_broken_for_a_new_attack_target(game):
    ghost, roach = game.recruit_with("Closest", "Ghost"), game.enemy("Roach", 15)
    game.play()
    game.tell("stage", ghost, "ChannelSnipe", PREP)
    closer = game.enemy("Roach", 12)
    game.play()
    assert game.read_orders(ghost) == (2, [Order("ChannelSnipe", roach), Order("attack", roach), ATTACK_MOVE])
    game.tell("end order", ghost, "ChannelSnipe")
    game.set_state(ghost, (10, 10), [1, 0, 0])
    assert game.targets(ghost) == [closer]


def test_a_spell_on_the_ground_holds_its_target_even_when_its_caster_is_dead(game):
    game.tell("aim at points", "PsiStorm")
    first = game.recruit(0, "HighTemplar")
    game.enemy("Zergling", 15)
    assert game.targets(first) == [(15, 10)]
    game.tell("stage", first, "PsiStorm", CAST)
    game.tell("kill", first)
    second = game.recruit(0, "HighTemplar")
    assert game.targets(second) == [GOAL]
    game.play(60)
    assert game.targets(second) == [(15, 10)]


# Live values and foreign types


@pytest.mark.parametrize(
    ("name", "game_id", "other_id"),
    [
        ("Marine", "GuassRifle", "GaussRifle"),
        ("Marauder", "PunisherGrenades", "Other"),
        ("Roach", "Spit", "AcidSaliva"),
    ],
)
def test_a_weapon_is_read_live_only_under_its_game_id_which_is_else_its_name(game, name, game_id, other_id):
    weapon = roster_entry(name)["weapons"][0] | {"damage": 20}
    spawner = game.register(1, "Within Damage", name)
    known, renamed = (
        game.recruit(spawner, name, changes={"weapons": [weapon | {"game_id": its_id}]})
        for its_id in (game_id, other_id)
    )
    close, within_20 = game.enemy("Zergling", 12), game.enemy("Zergling", 13, life=20)
    assert game.targets(known, renamed) == [within_20, close]


def test_types_outside_the_roster_fight_and_are_judged_by_what_the_game_says(game):
    foreign = {"game_id": "Warhound", "attributes": ["Armored"]}
    ours = game.recruit(game.register(1, "Armored", "Warhound"), "Roach", changes=foreign)
    game.enemy("Zergling", 11)
    game.enemy("Corruptor", 12)
    theirs = game.enemy("Roach", 14, changes=foreign)
    assert game.targets(ours) == [theirs]


def test_hits_are_recorded_once_a_profile_needs_them(game):
    marine, other = game.recruit_with("Not Doomed"), game.add(3, "Marauder", 10)
    doomed, healthy = game.enemy("Zergling", 14, life=10), game.enemy("Zergling", 15)
    assert game.targets(marine) == [doomed]
    game.tell("attack", other, doomed)
    assert game.targets(marine) == [healthy]
    assert game.targets(marine) == [doomed]


def test_the_largest_figures_are_exact_and_do_not_overflow(game):
    huge = {"health": 100_000, "shields": 100_000, "radius": 8, "armor": 10_000}
    gun = roster_entry("Carrier")["weapons"][0] | {"damage": 10_000, "cooldown": 0.0625, "range": 32}
    by_share = game.recruit_with("Same Share", life=75_000, changes=huge)
    by_threat = game.recruit_with("Far Threat", changes=huge)
    stubborn = game.recruit_with("Stubborn")
    just_off = game.enemy("Zealot", 12, life=50_000 + 1 / 4096, changes=huge)
    equal = game.enemy("Zealot", 13, life=50_000, changes=huge)
    carrier = game.enemy("Carrier", 110, y=100, life=0.5, changes={"weapons": [gun], "shields": 0})
    assert game.targets(by_share, by_threat, stubborn) == [equal, carrier, just_off]
    game.set_state(just_off, (256, 256), [1, 0, 0])
    assert game.targets(stubborn) == [just_off]


# Dialogs


def test_the_menu_has_a_dropdown_for_the_attack_and_each_aimed_ability(game):
    game.register(1, "Academy", "Ghost")
    game.register(2, "Theirs", "Marine")
    game.register(1, "Starport", "Medivac")
    assert game.screen(1) == []
    game.tell("menu", 1, 0)
    assert game.screen(1) == [
        ["Basic Mode", "Academy"],
        ["Attack", "Game Default"],
        ["EMP", "Standard"],
        ["Snipe", "Standard"],
        ["Close", "Manage Profiles"],
    ]
    assert game.controls(1)[0][1].items == ["Academy", "Starport"]
    game.use(1, 0, "Academy", "Starport")
    assert game.screen(1)[1:-1] == [["Medivac Heal", "Standard"]]
    game.use(1, LAST, "Close")
    assert game.screen(1) == game.screen(2) == []


def test_the_dropdown_changes_the_pick_of_units_that_are_already_out(game):
    spawner = game.register(1, "Barracks", "Marine")
    marine, zergling, roach = game.recruit(spawner), game.enemy("Zergling", 12), game.enemy("Roach", 14)
    assert game.targets(marine) == [zergling]
    game.tell("menu", 1, spawner)
    game.use(1, 1, "Closest", "Armored")
    assert game.targets(marine) == [roach]
    game.use(1, 1, "Armored", "Game Default")
    assert game.targets(marine) == [GOAL]


def test_an_ally_ability_judges_allies_by_any_preset(game):
    spawner = game.register(1, "Starport", "Medivac")
    medivac = game.recruit(spawner, "Medivac")
    marine, marauder = game.add(1, "Marine", 11, life=5), game.add(3, "Marauder", 12, life=50)
    game.enemy("Roach", 11, life=50)
    assert game.targets(medivac) == [marine]
    game.tell("menu", 1, spawner)
    game.use(1, 1, "Standard", "Armored")
    assert game.targets(medivac) == [marauder]
    game.use(1, 1, "Armored", "Game Default")
    assert game.targets(medivac) == [marine]


def test_each_field_of_a_validator_changes_the_pick(game):
    spawner = game.register(1, "Barracks", "Marine")
    marine = game.recruit(spawner)
    zealot, roach = game.enemy("Zealot", 12), game.enemy("Roach", 13, life=60)
    zergling, mutalisk = game.enemy("Zergling", 14), game.enemy("Mutalisk", 15, life=45)
    game.open_editor(1, spawner)
    game.use(1, LAST, "Add Validator")
    fields = ["With", "Value", "Current Health", "Less Than or Equal To", "Number", "50", "Percent", "Remove"]
    assert (game.screen(1)[FIRST], game.targets(marine)) == (fields, [roach])
    for text, entry, target in [
        ("50", "37.5", mutalisk),
        ("Percent", "Raw Value", zergling),
        ("Less Than or Equal To", "Equal To", zealot),
        ("Number", "Caster Max Health", mutalisk),
        ("Current Health", "Max Shields", zealot),
        ("Value", "Trait", mutalisk),
        ("With", "Without", zealot),
        ("Trait", "Attribute", roach),
        ("Without", "With", zealot),
        ("Light", "Armored", roach),
        ("Attribute", "Unit", zealot),
        ("SCV", "Zergling", zergling),
    ]:
        game.use(1, FIRST, text, entry)
        assert game.targets(marine) == [target], entry


def test_validators_are_reordered_and_removed_and_the_other_settings_count(game):
    spawner = game.register(1, "Armored", "Marine")
    marine = game.recruit(spawner)
    zergling, mutalisk, roach = game.enemy("Zergling", 12), game.enemy("Mutalisk", 13), game.enemy("Roach", 14)
    ultralisk = game.enemy("Ultralisk", 20)
    game.open_editor(1, spawner)
    for line, text, entry, target in [
        (LAST, "Add Validator", "", roach),
        (SECOND, "Value", "Trait", mutalisk),
        (SORT, "Distance", "Hunter", roach),
        (SECOND, "Up", "", mutalisk),
        (FIRST, "Down", "", roach),
        (FIRST, "Remove", "", mutalisk),
        (FIRST, "Remove", "", zergling),
        (SORT, "Closest", "Highest", roach),
        (RADIUS, "0", "4", ultralisk),
        (RADIUS, "Acquire +", "Edge +", roach),
        (SORT, "Current Health", "Move Speed", mutalisk),
        (RADIUS, "Always", "Dead", mutalisk),
        (SORT, "Highest", "Lowest", mutalisk),
        (RADIUS, "Dead", "Always", roach),
    ]:
        game.use(1, line, text, entry)
        assert game.targets(marine) == [target], (text, entry)


def test_the_editors_lists_are_the_vocabulary_in_the_order_of_its_constants(game):
    game.open_editor(1, game.register(1, "Same Share", "Marine"))
    constants = dict(re.findall(r"const int CS_(\w+) = (\d+);", export("Game Default")))

    def check(control, prefix=""):
        names = [prefix + item.upper().removesuffix(" +").removesuffix(" PROFILING") for item in control.items]
        assert [int(constants[name.replace(" ", "_")]) for name in names] == list(range(1, len(names) + 1))

    game.use(1, SORT, "Closest", "Lowest")
    lines = game.controls(1)
    for line, place, prefix in [(RADIUS, 1, "FROM "), (RADIUS, 5, "RETARGET "), (SORT, 1, "SORT "), (SORT, 3, "PICK ")]:
        check(lines[line][place], prefix)
    polarity, kind, subject, operator, operand, modifier, _ = lines[FIRST]
    for control in (lines[SORT][4], polarity, subject, operator, modifier):
        check(control)
    check(kind, "KIND ")
    assert operand.items == [f"Caster {name}" for name in subject.items] + ["Number"]
    game.use(1, FIRST, "Value", "Trait")
    check(game.controls(1)[FIRST][2], "TRAIT ")


def test_players_edit_at_once_and_change_neither_the_preset_nor_other_spawners(game):
    spawners = [game.register(player, "Armored", "Marine") for player in (1, 1, 3)]
    marines = [game.recruit(spawner, player=player) for spawner, player in zip(spawners, (1, 1, 3), strict=True)]
    zergling, roach, archon = game.enemy("Zergling", 12), game.enemy("Roach", 13), game.enemy("Archon", 14)
    game.open_editor(1, spawners[0])
    game.open_editor(3, spawners[2])
    game.use(1, FIRST, "Armored", "Massive")
    game.use(3, FIRST, "Armored", "Light")
    assert game.targets(*marines) == [archon, roach, zergling]
    game.use(1, LAST, "Done")
    game.use(1, 1, "Custom", "Armored")
    assert game.targets(*marines) == [roach, roach, zergling]
    game.use(1, 1, "Armored", "Custom")
    assert game.targets(*marines) == [archon, roach, zergling]


def test_the_editor_edits_an_ability(game):
    spawner = game.register(1, "Academy", "Ghost")
    ghost, _, ultralisk = game.recruit(spawner, "Ghost"), game.enemy("Roach", 13), game.enemy("Ultralisk", 15)
    game.open_editor(1, spawner)
    game.use(1, SLOT, "Attack", "Snipe")
    game.use(1, FIRST, "80", "200")
    game.play()
    assert game.orders(ghost) == [Order("ChannelSnipe", ultralisk), ATTACK_MOVE]


def test_late_clicks_and_wild_numbers_do_no_harm(game):
    spawner = game.register(1, "Barracks", "Marine")
    marine, zergling = game.recruit(spawner), game.enemy("Zergling", 12)
    game.open_editor(1, spawner)
    add = game.controls(1)[LAST][0]
    for _ in range(10):
        game.tell("use", 1, add.id)
    assert game.screen(1)[LAST] == ["Done"]
    for before, typed in itertools.pairwise(["0", "524287", "-524287", "", "abc"]):
        game.use(1, RADIUS, before, typed)
        assert game.targets(marine) == [zergling]
    gone = [control for line in game.controls(1)[FIRST:LAST] for control in line]
    for _ in range(8):
        game.use(1, FIRST, "Remove")
    for control in gone:
        game.tell("use", 1, control.id, 1)
    assert game.screen(1)[FIRST] == ["Add Validator", "Done"]


def shown(markup):
    """The text that the game would show. It must have no markup but line breaks."""
    assert not re.search("[<>]", markup.replace("<n/>", ""))
    return html.unescape(markup.replace("<n/>", "\n"))


def test_a_rosters_own_units_and_attributes_work_and_stay_text(game):
    marine = game.recruit_with("Undead")
    game.enemy("Zergling", 12)
    ghoul = game.enemy("Zergling", 13, changes={"game_id": "Ghoul"})
    assert game.targets(marine) == [ghoul]
    game.open_editor(1, 0)
    assert shown(game.screen(1)[FIRST][2]) == "<Нежить>"
    game.use(1, FIRST, "Attribute", "Unit")
    assert shown(game.controls(1)[FIRST][2].items[-1]) == '=Ghoul "<c>" \\'


def test_awkward_names_stay_text(program):
    for index, name in enumerate(AWKWARD_NAMES):
        with Map(program) as game:
            game.tell("menu", 1, game.register(1, f"{index} {name}", "Marine"))
            (_, spawner), (_, dropdown), _ = game.controls(1)
            assert (shown(spawner.text), shown(dropdown.text)) == (f"{index} {name}", name)
            assert shown(dropdown.tooltip) == DESCRIPTION.replace("\r", " ")


# Limits and warnings


def test_the_cap_on_work_spreads_a_round_over_ticks_and_is_fair(game):
    marines = [game.recruit(0) for _ in range(12)]
    game.tell("work", 4)
    for _ in range(3):
        zergling = game.enemy("Zergling", 12)
        # Each scan looks at the marine and the zergling, so two fit a tick.
        for tick in range(1, 7):
            game.play(1)
            assert [marine for marine in marines if len(game.orders(marine)) == 2] == marines[: 2 * tick]
        game.tell("kill", zergling)


def test_one_unit_scans_in_a_tick_however_low_the_cap(game):
    game.tell("work", 0)
    marines, zergling = [game.recruit(0) for _ in range(SCAN_PERIOD)], game.enemy("Zergling", 12)
    assert game.targets(*marines) == [zergling] * SCAN_PERIOD


def test_unknown_ids_are_reported_at_start_up_and_never_used(game):
    lacking = [("ability", "ChannelSnipe"), ("behavior", "PsiStorm"), ("unit", "Medic"), ("unit", "<Typo>")]
    for catalog, entry in lacking:
        game.tell("lack", CATALOGS.index(catalog), entry)
    game.register(1, "Barracks", "<Typo>")
    warnings = {f"Control System: this map has no {catalog} {html.escape(entry)}" for catalog, entry in lacking}
    assert set(game.ask("messages")) == warnings
    ghost, templar, roach = game.recruit(0, "Ghost"), game.recruit(0, "HighTemplar"), game.enemy("Roach", 13)
    assert game.targets(ghost, templar) == [GOAL, roach]


def test_warnings_can_be_switched_off(game):
    game.tell("warnings", 0)
    game.recruit(99)
    assert game.ask("messages") == []


def test_a_full_table_gives_one_warning_and_play_goes_on(game):
    spawners = [game.register(1, "Not Doomed", "Ghost") for _ in range(5)]
    assert spawners == [1, 2, 3, 0, 0]
    marines = [game.recruit(spawners[0]) for _ in range(14)]
    strangers = [game.enemy("Roach", 12 + place, changes={"game_id": f"Stranger{place}"}) for place in range(3)]
    for marine in marines:
        game.tell("attack", marine, strangers[0])
    for spawner, slot in itertools.product(spawners[:2], ["Attack", "EMP"]):
        game.open_editor(1, spawner)
        game.use(1, SLOT, "Attack", slot)
        game.use(1, SORT, "Distance", "Hunter")
    game.use(1, LAST, "Add Validator")
    game.use(1, FIRST, "Remove")
    assert game.screen(1)[SORT][1] == "Distance"
    assert game.targets(*marines) == [strangers[0]] * 12 + [GOAL] * 2
    assert sorted(re.search(r"CS_MAX_(\w+)", message)[1] for message in game.ask("messages")) == sorted(CAPACITIES)


def test_the_dead_are_forgotten(game):
    zergling = game.enemy("Zergling", 12)
    stored = set()
    for _ in range(5):
        marines = [game.recruit(0) for _ in range(CAPACITIES["UNITS"])]
        assert game.targets(*marines) == [zergling] * len(marines)
        for marine in marines:
            game.tell("kill", marine)
        game.play()
        stored.update(game.ask("stored"))
    assert (len(stored), game.ask("messages")) == (1, [])
