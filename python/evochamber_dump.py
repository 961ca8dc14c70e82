"""Writes a python-sc2 bot's map and the game's unit data for `evochamber import`."""

import json
from pathlib import Path
from typing import Any

from s2clientprotocol import data_pb2
from sc2.bot_ai import BotAI
from sc2.position import Point2


def dump_game(bot: BotAI, folder: str | Path) -> None:
    """Writes `map.json` and `units.json` into `folder`. Call it once, from `on_start`."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    units = [_unit(data._proto) for data in bot.game_data.units.values() if data._proto.mineral_cost > 0]
    for name, contents in [("map.json", {"Map": _map(bot)}), ("units.json", {"Unit": units})]:
        (Path(folder) / name).write_text(json.dumps(contents, indent=1), encoding="utf-8")


def _map(bot: BotAI) -> dict[str, Any]:
    info, area = bot.game_info, bot.game_info.playable_area
    # The pathing grid is closed under minerals and buildings, where the placement grid is open.
    is_open = info.pathing_grid.data_numpy | info.placement_grid.data_numpy
    playable = is_open[int(area.y) : int(area.top), int(area.x) : int(area.right)]
    starts: list[Point2] = [bot.start_location, *bot.enemy_start_locations]
    expansions: list[Point2] = bot.expansion_locations_list
    return {
        "name": info.map_name,
        "rows": ["".join("." if cell else "#" for cell in row) for row in playable[::-1]],
        "starts": [[at.x - area.x, at.y - area.y] for at in starts],
        "expansions": sorted([at.x - area.x, at.y - area.y] for at in expansions),
    }


def _unit(data: data_pb2.UnitTypeData) -> dict[str, Any]:
    return {
        "name": data.name,
        "armor": data.armor,
        "speed": data.movement_speed,
        "sight": data.sight_range,
        "minerals": data.mineral_cost,
        "gas": data.vespene_cost,
        "attributes": [data_pb2.Attribute.Name(attribute) for attribute in data.attributes],
        "weapons": [_weapon(weapon) for weapon in data.weapons],
    }


def _weapon(weapon: data_pb2.Weapon) -> dict[str, Any]:
    return {
        "target_type": data_pb2.Weapon.TargetType.Name(weapon.type),
        "damage_per_hit": weapon.damage,
        "attacks": weapon.attacks,
        "range": weapon.range,
        "cooldown": weapon.speed,
        "bonuses": [
            {"against": data_pb2.Attribute.Name(bonus.attribute), "damage": bonus.bonus}
            for bonus in weapon.damage_bonus
        ],
    }
