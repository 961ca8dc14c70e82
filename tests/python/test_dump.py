"""`dump_game` on real python-sc2 objects, and `evochamber import` on what it writes."""

import json

import numpy as np
import pytest
from evochamber_dump import dump_game
from hand_built_game import Game
from s2clientprotocol import data_pb2 as data
from s2clientprotocol import raw_pb2 as raw
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.unit_typeid import UnitTypeId

SIDE = 128
CORNER = (8, 16)
# A wall makes the expansion that is nearest to our start the longer walk.
TOWNS = [(24.5, 32.5), (104.5, 96.5), (24.5, 70.5), (54.5, 32.5), (104.5, 60.5)]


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
    ground = np.ones((SIDE, SIDE), np.uint8)
    ground[:90, 40:42] = 0
    pathing = ground.copy()
    pathing[30:35, 22:27] = 0
    game = Game(unit_data(), ground, pathing=pathing, area=(*CORNER, 120, 112), enemy_starts=[TOWNS[1]])
    game.place(UnitTypeId.COMMANDCENTER, raw.Self, *TOWNS[0])
    for x, y in TOWNS:
        for dx, dy in [(-7.5, -3), (-7.5, -1), (-7.5, 1), (-6.5, 3), (-5.5, 6), (-3.5, 7), (-1.5, 7), (1.5, 7)]:
            game.place(UnitTypeId.MINERALFIELD, raw.Neutral, x + dx, y + dy)
    bot = game.show()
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
