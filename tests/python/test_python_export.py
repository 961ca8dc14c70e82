"""The exported module, in all that the simulation has no counterpart of."""

import ast
import asyncio
import json
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT
from hand_built_game import Game, fill, load_module
from reenactment import game_data
from s2clientprotocol import data_pb2 as data
from s2clientprotocol import raw_pb2 as raw
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId as Type
from sc2.ids.upgrade_id import UpgradeId
from sc2.position import Point2

GROUND = np.ones((64, 64), np.uint8)
GOAL = Point2((50, 50))


@pytest.fixture
def export(evochamber, tmp_path):
    def run(playbook):
        evochamber(f"export {playbook} --format python --out presets.py")
        return load_module(tmp_path / "presets.py")

    return run


@pytest.fixture
def weakest(export):
    return export("TargetWeakest")


def data_with_strangers(module):
    """The roster's types, and some from outside it."""
    types = game_data(module)

    def add(type_id, name, damage=0, **fields):
        added = types.units.add(unit_id=type_id.value, name=name, available=True, **fields)
        if damage:
            added.weapons.add(type=data.Weapon.Ground, damage=damage, attacks=1, range=8, speed=2)

    add(Type.LARVA, "Larva")
    add(Type.BANELINGCOCOON, "BanelingCocoon", mineral_cost=50)
    add(Type.CHANGELINGMARINE, "ChangelingMarine", unit_alias=Type.CHANGELING.value)
    add(Type.LURKERMPBURROWED, "LurkerMPBurrowed", damage=20, mineral_cost=150)
    add(Type.ROACHBURROWED, "RoachBurrowed", unit_alias=Type.ROACH.value)
    add(Type.WARPGATE, "WarpGate", tech_alias=[Type.GATEWAY.value], attributes=[data.Structure])
    add(Type.ADEPTPHASESHIFT, "AdeptPhaseShift", unit_alias=Type.ADEPT.value)
    return types


class Field(Game):
    """A game whose `units` stay from one step to the next, in a row."""

    def __init__(self, module, types=None, **options):
        super().__init__(types or data_with_strangers(module), GROUND, **options)
        self.units = {}
        self.controller = module.Controller(self.show())

    def add(self, unit_type, alliance, x, health=100, **fields):
        tag = max(self.units, default=0) + 1
        fields = {"health": health, "health_max": 100, "radius": 0.5, **fields}
        self.units[tag] = {"unit_type": unit_type, "alliance": alliance, "x": x, "y": 20, "tag": tag, **fields}
        return tag

    def kill(self, tag):
        del self.units[tag]
        self.world.event.dead_units.append(tag)

    def look(self, loop=0):
        for fields in self.units.values():
            self.place(**fields)
        return self.show(loop)

    def step(self, loop, **options):
        """Hands over all but the workers. The commands are shown as orders from then on, and returned."""
        bot = self.look(loop)
        self.controller.step(bot.units - bot.workers, **options)
        commands = [(one.unit.tag, one.ability, getattr(one.target, "tag", one.target)) for one in bot.actions]
        for tag, ability, target in commands:
            order = raw.UnitOrder(ability_id=ability.value, target_unit_tag=target if isinstance(target, int) else None)
            self.units[tag]["orders"] = [order]
        return commands

    def pick(self, module, tag, **options):
        bot = self.look()
        picked = module.pick_target(bot.all_units.by_tag(tag), bot.all_units, **options)
        return picked and picked.tag


@pytest.mark.parametrize(
    ("decoy", "fields"),
    [
        (Type.LARVA, {}),
        (Type.BANELINGCOCOON, {}),
        (Type.CHANGELINGMARINE, {}),
        (Type.ZEALOT, {"is_hallucination": True}),
    ],
)
def test_a_decoy_is_attacked_only_when_there_is_nothing_else(weakest, decoy, fields):
    field = Field(weakest)
    marine, decoy = field.add(Type.MARINE, raw.Self, 10), field.add(decoy, raw.Enemy, 11, health=5, **fields)
    assert field.pick(weakest, marine) == decoy
    roach = field.add(Type.ROACH, raw.Enemy, 16.25)
    assert field.pick(weakest, marine) == roach


def test_a_fighter_outside_the_roster_goes_by_the_games_data(weakest):
    field = Field(weakest)
    lurker, marine = field.add(Type.LURKERMPBURROWED, raw.Enemy, 12, health=50), field.add(Type.MARINE, raw.Self, 10)
    field.add(Type.ROACH, raw.Enemy, 11)
    assert field.pick(weakest, marine) == lurker

    field.units.clear()
    lurker, roach = field.add(Type.LURKERMPBURROWED, raw.Self, 10), field.add(Type.ROACH, raw.Enemy, 19)
    field.add(Type.MUTALISK, raw.Enemy, 11, health=1, is_flying=True)
    field.add(Type.ZERGLING, raw.Enemy, 19.25, health=1)
    assert field.pick(weakest, lurker) == roach


def test_another_form_counts_as_its_type_but_has_its_own_weapons(weakest):
    weakest.PRESETS["Roaches"] = weakest.Profile(validators=(weakest.OfType("Roach"),))
    field = Field(weakest, races=(Race.Zerg, Race.Protoss))
    marine, burrowed = field.add(Type.MARINE, raw.Self, 10), field.add(Type.ROACHBURROWED, raw.Self, 10)
    field.add(Type.WARPGATE, raw.Enemy, 11)
    field.step(0)
    assert field.controller.threat_levels["GroundToGround"] == weakest.Level.EXPECTED
    roach = field.add(Type.ROACHBURROWED, raw.Enemy, 14, cloak=raw.CloakedDetected)
    assert (field.pick(weakest, marine, preset="Roaches"), field.pick(weakest, burrowed)) == (roach, None)


@pytest.mark.parametrize(
    ("unit_type", "alliance", "fields"),
    [
        (Type.PYLON, raw.Enemy, {"display_type": raw.Snapshot}),
        (Type.DARKTEMPLAR, raw.Enemy, {"cloak": raw.Cloaked}),
        (Type.DARKTEMPLAR, raw.Enemy, {"display_type": raw.Hidden}),
        (Type.ZEALOT, raw.Enemy, {"buff_ids": [BuffId.ORACLESTASISTRAPTARGET.value]}),
        (Type.ZEALOT, raw.Enemy, {"buff_ids": [BuffId.GRAVITONBEAM.value]}),
        (Type.BARRACKS, raw.Enemy, {"is_flying": True}),
        (Type.ADEPTPHASESHIFT, raw.Enemy, {}),
        (Type.ZEALOT, raw.Ally, {}),
    ],
)
def test_what_cannot_be_hit_is_no_candidate(weakest, unit_type, alliance, fields):
    field = Field(weakest)
    roach = field.add(Type.ROACH, raw.Self, 10)
    field.add(unit_type, alliance, 11, **fields)
    assert field.pick(weakest, roach) is None


def test_a_unit_of_an_earlier_step_is_no_candidate(weakest):
    field = Field(weakest)
    field.add(Type.MARINE, raw.Self, 10)
    field.add(Type.ROACH, raw.Enemy, 12)
    remembered = field.look(0).enemy_units
    bot = field.look(1)
    assert weakest.pick_target(bot.units.first, remembered) is None
    assert weakest.pick_target(bot.units.first, bot.enemy_units) is bot.enemy_units.first


def test_distance_at_most_caster_range_means_in_range(weakest):
    out_of_range = weakest.Not(weakest.Value("Distance", "<=", "Range"))
    weakest.PRESETS["Afar"] = weakest.Profile(validators=(out_of_range,))
    field = Field(weakest)
    zealot = field.add(Type.ZEALOT, raw.Self, 10)
    # Its range of 0.1 is 25.6 steps, which count as 26.
    _, beyond = (field.add(Type.ROACH, raw.Enemy, 11 + steps / 256) for steps in (26, 27))
    assert field.pick(weakest, zealot, preset="Afar") == beyond


def test_a_researched_bonus_counts_toward_damage(weakest):
    weakest.PRESETS["Burn"] = weakest.Profile(validators=(weakest.Value("Damage From Caster", "==", 8 + 6 + 5),))
    field = Field(weakest)
    hellion = field.add(Type.HELLION, raw.Self, 10)
    roach, zergling = field.add(Type.ROACH, raw.Enemy, 12), field.add(Type.ZERGLING, raw.Enemy, 13)
    assert field.pick(weakest, hellion, preset="Burn") == roach
    field.world.player.upgrade_ids.append(UpgradeId.HIGHCAPACITYBARRELS.value)
    assert field.pick(weakest, hellion, preset="Burn") == zergling


def test_creep_counts_toward_speed(weakest):
    weakest.PRESETS["Fast"] = weakest.Profile(pick="highest Move Speed")
    field = Field(weakest)
    marine = field.add(Type.MARINE, raw.Self, 10)
    marauder, queen = field.add(Type.MARAUDER, raw.Enemy, 12), field.add(Type.QUEEN, raw.Enemy, 13)
    assert field.pick(weakest, marine, preset="Fast") == marauder
    fill(field.world.map_state.creep, GROUND, 1)
    assert field.pick(weakest, marine, preset="Fast") == queen


def test_a_unit_that_was_sent_goes_on_after_a_kill_and_miners_are_left_alone(weakest):
    field = Field(weakest)
    marine = field.add(Type.MARINE, raw.Self, 10)
    field.add(Type.SCV, raw.Self, 11)
    field.controller.send(field.look().units, GOAL)
    assert field.step(0) == [(marine, AbilityId.ATTACK, GOAL)]
    assert field.step(4) == []
    roach = field.add(Type.ROACH, raw.Enemy, 12)
    assert [field.step(loop) for loop in (7, 9, 13)] == [[], [(marine, AbilityId.ATTACK, roach)], []]
    field.kill(roach)
    assert field.step(16) == [(marine, AbilityId.ATTACK, GOAL)]


def test_an_order_that_the_game_has_dropped_is_given_again(weakest):
    field = Field(weakest)
    marine, roach = field.add(Type.MARINE, raw.Self, 10), field.add(Type.ROACH, raw.Enemy, 12)
    field.step(0)
    field.units[marine]["orders"] = []
    assert field.step(4) == [(marine, AbilityId.ATTACK, roach)]


def test_a_dropped_attack_move_is_given_again_at_a_scan_until_the_unit_has_arrived(weakest):
    field, goal = Field(weakest), Point2((50, 20))
    marine = field.add(Type.MARINE, raw.Self, 10)
    field.controller.send(field.look().units, goal)
    advance = [(marine, AbilityId.ATTACK, goal)]
    assert field.step(0) == advance
    field.units[marine]["orders"] = []
    assert [field.step(loop) for loop in (1, 4, 8)] == [[], advance, []]
    field.units[marine].update(x=45, orders=[])
    assert field.step(12) == []
    field.units[marine].update(x=44.75)
    assert field.step(16) == advance


def test_an_unknown_preset_is_an_error_and_a_spawner_without_an_entry_is_logged_once(export, tmp_path, caplog):
    (tmp_path / "lanes.toml").write_text("spawners = ['left', 'right']\nprofiles.left.attack.preset = 'TargetWeakest'")
    module = export("lanes.toml")
    field = Field(module)
    marine, close = field.add(Type.MARINE, raw.Self, 10), field.add(Type.ROACH, raw.Enemy, 12)
    weak = field.add(Type.ROACH, raw.Enemy, 13, health=5)
    with pytest.raises(KeyError, match="typo"):
        field.controller.assign(field.look().units, preset="typo")
    for spawner in ("left", "typo", "typo", None):
        field.controller.assign(field.look().units, spawner=spawner)
    assert [field.pick(module, marine, spawner=spawner) for spawner in ("left", "right")] == [weak, close]
    message = "DEFAULTS has no entry for the spawner '{}', so its units go by their type. It has: left, default"
    assert caplog.messages == [message.format("typo"), message.format("right")]


def test_game_default_is_ranked_but_left_to_the_game(export):
    module = export("GameDefault")
    field = Field(module)
    marine = field.add(Type.MARINE, raw.Self, 10)
    field.add(Type.PYLON, raw.Enemy, 11)
    roach = field.add(Type.ROACH, raw.Enemy, 14)
    assert (field.pick(module, marine), field.step(0)) == (roach, [])
    field.controller.send(field.bot.units, GOAL)
    assert field.step(4) == [(marine, AbilityId.ATTACK, GOAL)]


@pytest.mark.parametrize("game_step", [1, 2, 4, 8])
def test_a_doomed_unit_is_passed_over_until_the_missile_is_due(export, game_step):
    field = Field(export("NoOverkill"))
    stalker, other = field.add(Type.STALKER, raw.Self, 10), field.add(Type.STALKER, raw.Self, 11)
    doomed, healthy = field.add(Type.ROACH, raw.Enemy, 17, health=5), field.add(Type.ROACH, raw.Enemy, 16)
    targets = {}
    for loop in range(0, 17, game_step):
        if loop:
            field.units[stalker].update(weapon_cooldown=30 - loop, engaged_target_tag=doomed)
        field.step(loop)
        targets[loop] = field.controller.targets[other]
    assert (targets[0], targets[8], targets[16]) == (doomed, healthy, doomed)


def test_an_attack_that_lost_its_victim_starts_again_with_no_rise_in_cooldown(export):
    field = Field(export("NoOverkill"))
    stalker, other = field.add(Type.STALKER, raw.Self, 10), field.add(Type.STALKER, raw.Self, 11)
    healthy, doomed, first = (field.add(Type.ROACH, raw.Enemy, 16, health=health) for health in (100, 5, 1))
    field.step(0)
    field.units[stalker].update(weapon_cooldown=30, engaged_target_tag=first)
    field.step(1)
    field.kill(first)
    field.units[stalker].update(weapon_cooldown=29)
    field.step(2)
    field.units[stalker].update(weapon_cooldown=27, engaged_target_tag=doomed)
    field.step(4)
    assert field.controller.targets[other] == healthy


def test_a_new_target_waits_for_one_attack_to_end_but_not_for_two(weakest):
    field = Field(weakest)
    thor, first = field.add(Type.THOR, raw.Self, 10), field.add(Type.ROACH, raw.Enemy, 12)
    field.step(0)
    second, orders = field.add(Type.ROACH, raw.Enemy, 13, health=50), {}
    for loop in range(8, 41, 8):
        field.units[thor].update(weapon_cooldown=20.5 - loop % 20.5, engaged_target_tag=first)
        orders[loop] = field.step(loop)
    assert orders == {8: [], 16: [], 24: [(thor, AbilityId.ATTACK, second)], 32: [], 40: []}


def test_a_cast_that_the_game_refuses_does_not_keep_the_unit_idle(weakest):
    field = Field(weakest)
    templar = field.add(Type.HIGHTEMPLAR, raw.Self, 10, energy=100, energy_max=200)
    roaches = [field.add(Type.ROACH, raw.Enemy, 15 + offset / 8) for offset in range(6)]
    assert [ability for _, ability, _ in field.step(0)] == [AbilityId.PSISTORM_PSISTORM]
    field.units[templar]["orders"] = []
    assert field.step(4) == [(templar, AbilityId.ATTACK, roaches[0])]


def test_a_pair_that_stands_idle_is_ordered_again_until_it_gives_up(export):
    field = Field(export("merge-all"))
    pair = [field.add(Type.HIGHTEMPLAR, raw.Self, x, energy_max=200) for x in (10, 20)]
    merge = [(tag, AbilityId.MORPH_ARCHON, None) for tag in pair]
    assert (field.step(0), field.step(16)) == (merge, [])
    for loop, expected in [(32, merge), (480, []), (496, [])]:
        for tag in pair:
            field.units[tag]["orders"] = []
        assert field.step(loop) == expected


def test_a_scout_that_can_get_no_nearer_goes_elsewhere(weakest):
    field = Field(weakest)
    overlord = field.add(Type.OVERLORD, raw.Self, 10, is_flying=True)

    def step(loop):
        bot = field.look(loop)
        field.controller.step([], may_scout=bot.units)
        return [(command.unit.tag, command.ability, command.target) for command in bot.actions]

    [first], [second] = step(0), step(16)
    assert first[:2] == second[:2] == (overlord, AbilityId.MOVE) and first[2] != second[2]


def test_only_a_cloaked_scout_goes_to_a_barred_town(weakest):
    weakest.CLAUSES["AirToAir"]["anywhere"] = weakest.Level.NONE
    field = Field(weakest, enemy_starts=[GOAL])
    overlord = field.add(Type.OVERLORD, raw.Self, 10, is_flying=True)
    observer = field.add(Type.OBSERVER, raw.Self, 10, is_flying=True, cloak=raw.CloakedAllied)
    field.controller.step([], may_scout=field.look().units)
    claims = field.controller.scouting.claims
    assert (claims[overlord].town, claims[observer].position) == (None, GOAL)


def test_unknown_ids_are_logged_once(weakest, caplog):
    Field(weakest)
    assert caplog.messages == []
    types = game_data(weakest)
    for entries, is_gone in [
        (types.units, lambda unit: unit.name == "Medic"),
        (types.abilities, lambda ability: ability.link_name == "heal"),
        (types.upgrades, lambda upgrade: upgrade.upgrade_id == UpgradeId.SHIELDWALL.value),
    ]:
        entries.remove(next(filter(is_gone, entries)))
    Field(weakest, types).step(0)
    assert caplog.messages == ["python-sc2 or this game does not know: unit Medic, ability heal, upgrade ShieldWall"]


def test_the_example_bot_fights_scouts_and_builds(weakest, tmp_path):
    example = load_module(tmp_path / "presets_bot.py")
    types = game_data(weakest)
    types.units.add(unit_id=Type.LARVA.value, name="Larva", available=True)
    for name, command in [
        ("Zergling", AbilityId.LARVATRAIN_ZERGLING),
        ("SpawningPool", AbilityId.ZERGBUILD_SPAWNINGPOOL),
    ]:
        types.abilities.add(ability_id=command.value, target="None")
        next(unit for unit in types.units if unit.name == name).ability_id = command.value
    game = Game(types, GROUND, enemy_starts=[GOAL], races=(Race.Zerg, Race.Zerg), bot=example.ZerglingBot())
    zerglings = [(Type.ZERGLING, 20 + 2 * number) for number in range(example.WAVE)]
    for unit_type, x in [(Type.HATCHERY, 10), (Type.SPAWNINGPOOL, 5), (Type.LARVA, 10), (Type.DRONE, 8), *zerglings]:
        game.place(unit_type, raw.Self, x, 10, health=35, health_max=35, radius=0.375)
    game.place(Type.ROACH, raw.Enemy, 52, 10, health=145, health_max=145, radius=0.5)
    game.observation.player_common.minerals, game.observation.player_common.food_cap = 100, 14
    bot = game.show()
    bot._prepare_first_step()
    asyncio.run(bot.on_start())
    asyncio.run(bot.on_step(0))

    def commands(unit_type):
        return [(one.ability, one.target) for one in bot.actions if one.unit.type_id == unit_type]

    assert commands(Type.LARVA) == [(AbilityId.LARVATRAIN_ZERGLING, None)]
    assert commands(Type.DRONE) == []
    assert sum(ability == AbilityId.MOVE for ability, _ in commands(Type.ZERGLING)) == weakest.POOLS["fighters"]
    aims = {getattr(aim, "type_id", aim) for ability, aim in commands(Type.ZERGLING) if ability == AbilityId.ATTACK}
    assert aims == {GOAL, Type.ROACH}


NAMES = ['say "hi"', "it's", "back\\slash\\", '"""; raise SystemExit #', "</script>", "=1+1", "Цель 目標 🎯", "{x}"]


def test_names_stay_text(evochamber, export, tmp_path):
    evochamber("export TargetWeakest --out plain.json")
    document = json.loads((tmp_path / "plain.json").read_text())
    description = 'one\nraise SystemExit\r\n"""\\\u2028\x00# END TABLES\ntwo'
    document["presets"] += [{"name": name, "description": description} for name in NAMES]
    document["defaults"] += [{"for": "spawner", "spawner": name, "slot": "attack", "preset": name} for name in NAMES]
    (tmp_path / "odd.json").write_text(json.dumps(document))
    module = export("odd.json")
    for name in NAMES:
        assert (module.DEFAULTS[name], module.PRESETS[name].description) == ({"attack": name}, description)


def test_a_rosters_names_stay_text(evochamber, tmp_path):
    name = '=Цель "\\</script>'
    quoted, weapon = (json.dumps(text, ensure_ascii=False) for text in (name, name * 2))
    (tmp_path / "roster.toml").write_text(
        f"extends = 'sc2'\nname = {quoted}\nattributes = [{quoted}]\n"
        f"[units.{quoted}]\nlike = 'Marine'\ngame_id = 'WarHound'\nattributes = [{quoted}]\nabilities = [{quoted}]\n"
        f"weapons = [{{ name = {weapon}, damage = 1, range = 1, cooldown = 1, bonus = {{ {quoted} = 1 }} }}]\n"
        f"[abilities.{quoted}]\nlike = 'EMP'\nupgrade = {quoted}\n[upgrades]\n{quoted} = []\n",
        encoding="utf-8",
    )
    evochamber("export TargetWeakest --roster roster.toml --format python --out presets.py")
    module = load_module(tmp_path / "presets.py")
    unit, ability = module.UNITS[-1], module.ABILITIES[-1]
    names = [unit.name, *unit.attributes, *unit.weapons[0].bonus, ability.name, ability.upgrade]
    assert set(names) == {module.UPGRADES[-1].name} == {name}
    assert unit.weapons[0].name == name * 2


def test_an_export_is_typed_and_suits_python_3_9(evochamber, scenes, tmp_path):
    evochamber(f"export {scenes / 'python.toml'} --format python --out presets.py")
    files = [tmp_path / "presets.py", tmp_path / "presets_bot.py"]
    for file in files:
        ast.parse(file.read_bytes(), feature_version=(3, 9))
    subprocess.run([sys.executable, "-m", "mypy", *files], cwd=ROOT, check=True)
