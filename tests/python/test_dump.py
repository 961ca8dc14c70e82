"""`dump_game` on real python-sc2 objects, and `evochamber import` on what it writes."""

import json

import numpy as np
import pytest
from evochamber_dump import dump_game
from s2clientprotocol import data_pb2 as data
from s2clientprotocol import raw_pb2 as raw
from s2clientprotocol import sc2api_pb2 as api
from sc2.bot_ai import BotAI
from sc2.game_data import GameData
from sc2.game_info import GameInfo
from sc2.game_state import GameState
from sc2.ids.unit_typeid import UnitTypeId

SIDE = 128
CORNER = (8, 16)
# A wall makes the expansion that is nearest to our start the longer walk.
TOWNS = [(24.5, 32.5), (104.5, 96.5), (24.5, 70.5), (54.5, 32.5), (104.5, 60.5)]


def fill(image, cells, bits):
    image.bits_per_pixel, image.size.x, image.size.y = bits, SIDE, SIDE
    image.data = (np.packbits(cells) if bits == 1 else cells).tobytes()


def unit_data():
    types = api.ResponseData()
    for unit, name, cost in [
        (UnitTypeId.MARINE, "Marine", 50),
        (UnitTypeId.COMMANDCENTER, "CommandCenter", 400),
        (UnitTypeId.LURKERMP, "LurkerMP", 150),
        (UnitTypeId.MINERALFIELD, "MineralField", 0),
    ]:
        types.units.add(unit_id=unit.value, name=name, available=True, mineral_cost=cost, sight_range=11)
    marine = types.units[0]
    marine.movement_speed = 2.5
    marine.attributes.extend([data.Light, data.Biological])
    weapon = marine.weapons.add(type=data.Weapon.Any, damage=7, attacks=1, range=5, speed=0.8608)
    weapon.damage_bonus.add(attribute=data.Armored, bonus=2)
    types.units[1].attributes.append(data.Structure)
    return types


def started_bot():
    info, observed = api.Response(), api.ResponseObservation()
    info.game_info.map_name = "Test Valley"
    for player in (1, 2):
        info.game_info.player_info.add(player_id=player, type=api.Participant, race_requested=1, race_actual=1)
    start, world = info.game_info.start_raw, observed.observation.raw_data
    start.map_size.x = start.map_size.y = SIDE
    start.playable_area.p0.x, start.playable_area.p0.y = CORNER
    start.playable_area.p1.x, start.playable_area.p1.y = 120, 112
    start.start_locations.add(x=TOWNS[1][0], y=TOWNS[1][1])
    ground = np.ones((SIDE, SIDE), np.uint8)
    ground[:90, 40:42] = 0
    pathing = ground.copy()
    pathing[30:35, 22:27] = 0
    fill(start.pathing_grid, pathing, 1)
    fill(start.placement_grid, ground, 1)
    fill(world.map_state.creep, 0 * ground, 1)
    fill(start.terrain_height, 0 * ground, 8)
    fill(world.map_state.visibility, 0 * ground, 8)

    def place(unit, alliance, x, y):
        added = world.units.add(tag=len(world.units) + 1, unit_type=unit.value, alliance=alliance, build_progress=1)
        added.display_type, added.pos.x, added.pos.y = raw.Visible, x, y

    place(UnitTypeId.COMMANDCENTER, raw.Self, *TOWNS[0])
    for x, y in TOWNS:
        for dx, dy in [(-7.5, -3), (-7.5, -1), (-7.5, 1), (-6.5, 3), (-5.5, 6), (-3.5, 7), (-1.5, 7), (1.5, 7)]:
            place(UnitTypeId.MINERALFIELD, raw.Neutral, x + dx, y + dy)

    bot = BotAI()
    bot._initialize_variables()
    bot._prepare_start(None, 1, GameInfo(info.game_info), GameData(unit_data()), base_build=90000)
    bot._prepare_step(state=GameState(observed), proto_game_info=info)
    bot._prepare_first_step()
    return bot


@pytest.fixture
def dumped(tmp_path):
    dump_game(started_bot(), tmp_path / "dump")
    return tmp_path


def test_the_map_becomes_a_terrain_that_can_be_hunted_on(dumped, evochamber, read_toml):
    result = evochamber("import dump/map.json --out valley.toml")
    assert (result["map"], result["size"], result["starts"], result["towns"]) == ("Test Valley", [112, 96], 2, 5)
    terrain = read_toml("valley.toml")
    local = [[x - CORNER[0], y - CORNER[1]] for x, y in TOWNS]
    assert [start["at"] for start in terrain["starts"]] == local[:2]
    naturals = [start["natural"] for start in terrain["starts"]]
    assert np.allclose(naturals, [local[2], local[4]], atol=2)
    rows = terrain["rows"][::-1]
    assert rows[73] == rows[16] == "." * 32 + "##" + "." * 78
    assert "#" not in rows[74]

    (dumped / "hunt.toml").write_text(
        "mission = 'hunt'\nterrain = 'valley.toml'\ntime_limit = 400\n"
        "ours = [{ unit = 'Zergling', count = 12, at = 'main' }]\n"
        "theirs = [{ unit = 'Nexus', at = 'main' }, { unit = 'Nexus', at = 'third' }]"
    )
    assert evochamber("fight hunt.toml --count 8 --backend cpu")["wins"] == 8


def test_the_unit_data_changes_what_it_has_and_keeps_the_bodies(dumped, evochamber):
    assert len(json.loads((dumped / "dump/units.json").read_text())["Unit"]) == 3
    assert "left out" in evochamber("import dump/units.json --out live.toml")["incomplete"]["LurkerMP"]
    marine = evochamber("list --roster live.toml --unit Marine")
    assert (marine["health"], marine["radius"], marine["speed"], marine["sight"]) == (45, 0.375, 2.5, 11)
    weapon = marine["weapons"][0]
    assert (weapon["damage"], weapon["bonus"], weapon["cooldown"]) == (7, {"Armored": 2}, 0.8608)
