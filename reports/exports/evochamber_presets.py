"""Presets from Evochamber, for a python-sc2 bot.

`pick_target(unit, candidates)` chooses one unit's target, for a bot with its own micro. A `Controller` fights and
scouts with the units that it is handed. PRESETS, DEFAULTS and the settings after them are yours to edit.

The tables are in cells and normal game seconds; a tick is a game loop. The code counts in whole numbers, as the
simulation does, so that both make the same choices. It is tested on python-sc2's classes, but not in the game.
"""

from __future__ import annotations

import logging
import math
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import combinations, product
from typing import Literal, NamedTuple, Protocol

import numpy as np
from s2clientprotocol import data_pb2, raw_pb2
from sc2.bot_ai import BotAI
from sc2.game_data import AbilityData, GameData
from sc2.game_state import GameState
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId
from sc2.position import Point2
from sc2.unit import Unit
from sc2.unit_command import UnitCommand
from scipy import ndimage

# ---------------------------------------------------------------------------------------------------------------------
# What the tables are made of

Plane = Literal["ground", "air"]
Category = Literal["GroundToGround", "GroundToAir", "AirToGround", "AirToAir", "Detection", "Stealth"]


class Level(IntEnum):
    """How grave a threat is. No threat reaches NEVER, so it switches a rule off."""

    NONE, POSSIBLE, EXPECTED, STRUCTURES, LIGHT, MODERATE, HIGH, SEVERE, NEVER = range(9)


class Validator(Protocol):
    def passes(self, candidate: _Party, caster: _Party) -> bool: ...

    def is_personal(self) -> bool:
        """Whether two casters of one kind can get different answers."""
        return False


@dataclass(frozen=True)
class Value(Validator):
    """Compares a candidate's property with a number, or with the caster's property of that name."""

    property: str
    operator: Literal["<", "<=", "==", "!=", ">=", ">"]
    operand: float | str
    percent: bool = False

    def passes(self, candidate: _Party, caster: _Party) -> bool:
        left = _PROPERTIES[self.property](candidate, caster)
        right = _PROPERTIES[self.operand](caster, candidate) if isinstance(self.operand, str) else _fixed(self.operand)
        if self.percent:
            left *= caster.kind.full(self.operand) if isinstance(self.operand, str) else 100 * _ONE
            right *= candidate.kind.full(self.property)
        # Rounded as lengths are, "Distance at most Caster Range" means exactly "in range".
        elif self.property == "Distance" and self.operand not in _CHANGING:
            right = _steps(right) * _STEP
        elif self.operand == "Distance" and self.property not in _CHANGING:
            left = _steps(left) * _STEP
        return _OPERATORS[self.operator](left, right)

    def is_personal(self) -> bool:
        return self.property == "Distance" or self.operand in _CHANGING


@dataclass(frozen=True)
class Attribute(Validator):
    name: str

    def passes(self, candidate: _Party, caster: _Party) -> bool:
        return self.name in candidate.kind.type.attributes


@dataclass(frozen=True)
class OfType(Validator):
    name: str

    def passes(self, candidate: _Party, caster: _Party) -> bool:
        return self.name == candidate.kind.type.name


@dataclass(frozen=True)
class Trait(Validator):
    name: str

    def passes(self, candidate: _Party, caster: _Party) -> bool:
        if self.name == "Threatens Caster":
            return candidate.weapon is not None or "Always Threatens" in candidate.kind.traits
        return self.name in candidate.kind.traits


@dataclass(frozen=True)
class Not(Validator):
    validator: Validator

    def passes(self, candidate: _Party, caster: _Party) -> bool:
        return not self.validator.passes(candidate, caster)

    def is_personal(self) -> bool:
        return self.validator.is_personal()


@dataclass(frozen=True)
class Profile:
    """How one attack or ability chooses its target."""

    description: str = ""
    scan_radius: tuple[Literal["edge", "range", "acquire"], float] = ("acquire", 0)
    validators: tuple[Validator, ...] = ()
    sort: Literal["distance", "hunter", "majority", "linear"] = "distance"
    pick: str = "closest"  # Or "lowest" or "highest", and then a property or "Threat".
    retarget: Literal["always", "outranked", "dead"] = "always"
    is_game_default: bool = False  # The controller leaves such an attack to the game's own AI.


@dataclass(frozen=True)
class Weapon:
    name: str
    targets: tuple[Plane, ...]
    damage: float
    range: float
    cooldown: float
    hit_ticks: tuple[int, ...]  # From the start of an attack to each of its hits.
    missile_step: int = 0  # 1/256 cells a tick, or 0 if it hits at once.
    min_range: float = 0
    min_scan_range: float = 5
    range_slop: float = 1
    armor_applies: bool = True
    bonus: Mapping[str, float] = field(default_factory=dict)
    versus: Mapping[str, tuple[float, bool]] = field(default_factory=dict)  # Other damage, and whether armor applies.
    traits: tuple[str, ...] = ()


@dataclass(frozen=True)
class UnitType:
    name: str
    game_id: str
    cost: float
    worth: float
    armor: float
    speed: float
    attributes: tuple[str, ...]
    priority: float = 20
    shield_armor: float = 0
    flying: bool = False
    planes: tuple[Plane, ...] | None = None  # Where it can be hit, if not only where it moves.
    detects: bool = False
    traits: tuple[str, ...] = ()  # Beside those that follow from the rest.
    abilities: tuple[str, ...] = ()
    merges_into: str | None = None
    pool: Literal["workers", "fighters", "air"] | None = None
    tech: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    is_decoy: bool = False  # Attacked only when there is nothing else.


@dataclass(frozen=True, eq=False)
class Ability:
    name: str
    game_id: str
    target: Literal["enemy", "ally", "self"]
    claim: str  # Abilities with the same claim are never aimed at one unit together.
    range: float = 0
    min_range: float = 0
    min_scan_range: float = 0
    energy: float = 0
    health: float = 0
    cooldown: float = 0
    channel: float = 0
    upkeep: float = 0
    heal: float = 0
    cast_ticks: int = 1
    missile_step: int = 0
    pulses: int = 1
    period: float = 1
    upgrade: str | None = None
    skips_bearers: bool = False
    stuns: bool = False
    roots: bool = False
    traits: tuple[str, ...] = ()
    only: tuple[Validator, ...] = ()
    profile: Profile = Profile()


@dataclass(frozen=True)
class Change:
    """One part of an upgrade."""

    amounts: Mapping[str, float]
    bonus: Mapping[str, float] = field(default_factory=dict)
    units: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()


@dataclass(frozen=True)
class Upgrade:
    name: str
    game_id: str
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class Omens:
    """What raises one category of threat against one race."""

    start: Level = Level.NONE
    possible: tuple[str, ...] = ()
    expected: tuple[str, ...] = ()
    structures: tuple[str, ...] = ()
    light: tuple[str, ...] = ()
    moderate: tuple[str, ...] = ()
    high: tuple[str, ...] = ()
    high_count: int = 1
    high_once_seen: bool = False
    high_when_outvalued: bool = False
    high_without_counters: Level = Level.NEVER
    severe_without_tech: Level = Level.NEVER
    severe_only_for: tuple[str, ...] = ()


@dataclass(frozen=True)
class Safety:
    high_ratio: float
    air_losses: int
    ground_losses: int
    cloak_fails_at: Level
    sacrifice_heat: float | None


# BEGIN TABLES
PRESETS: dict[str, Profile] = {"Target Closest": Profile()}
DEFAULTS: dict[str, dict[str, str]] = {"default": {"attack": "Target Closest"}}
SCAN_PERIOD = 4
STIM: dict[str, float] = {"health_floor": 50, "health_floor_without_healing": 80, "least_enemy_value": 100}
MERGE: dict[str, float] = {"below_energy": 0, "keep": 0}
KITING: dict[str, float] = {"distance": 0}
WEIGHTS: dict[str, float] = {"start": 3, "expansion": 2, "other": 1, "own": 1, "empty": 1, "occupied": 1, "travel": 0}
POOLS: dict[str, float] = {}
SAFETY = Safety(high_ratio=1, air_losses=1, ground_losses=2, cloak_fails_at=Level.STRUCTURES, sacrifice_heat=None)
CLAUSES: dict[Category, dict[str, Level]] = {}
UNITS: list[UnitType] = []
ABILITIES: list[Ability] = []
UPGRADES: list[Upgrade] = []
THREATS: dict[str, dict[Category, Omens]] = {}
# END TABLES

# ---------------------------------------------------------------------------------------------------------------------
# Numbers. Amounts count 1/4096, and lengths count steps of 1/256 cell.

_ONE = 4096
_CELL = 256
_STEP = _ONE // _CELL
_SECOND = 16

_MINIMUM_DAMAGE = _ONE // 2
_CROWD_GAP = 2 * _CELL
_STIM_GAP = 10 * _CELL
_MERGE_DEADLINE = 30 * _SECOND
_REFUSAL_PAUSE = 5 * _SECOND
_ARRIVAL = 5  # In cells. A crowd cannot all stand on its goal.
_HEAT_CELL = 8
_HEAT_UNIT = 256
_TOWN_RADIUS = 14


def _fixed(number: float) -> int:
    return math.floor(number * _ONE + 0.5)


def _exact(number: float) -> float:
    """A number of the tables, as the simulation holds it."""
    return _fixed(number) / _ONE


def _steps(length: int) -> int:
    return round(length / _STEP)


def _ticks(seconds: float) -> int:
    return math.floor(_exact(seconds) * _SECOND + 0.5)


def _flight(gap: int, missile_step: int) -> int:
    return gap // missile_step + 1 if missile_step else 0


# ---------------------------------------------------------------------------------------------------------------------
# Kinds: unit types as they stand in this game

_ROSTER = {
    UnitTypeId[entry.game_id.upper()].value: entry for entry in UNITS if entry.game_id.upper() in UnitTypeId.__members__
}
_ABILITIES = {ability.name: ability for ability in ABILITIES}
_BUFFS = {
    ability: BuffId[ability.game_id.upper()].value
    for ability in ABILITIES
    if ability.game_id.upper() in BuffId.__members__
}
_STUNS = frozenset(buff for ability, buff in _BUFFS.items() if ability.stuns)
_ROOTS = frozenset(buff for ability, buff in _BUFFS.items() if ability.roots)
_LIFT, _STASIS = BuffId.GRAVITONBEAM.value, BuffId.ORACLESTASISTRAPTARGET.value
_INVULNERABLE = {UnitTypeId.ADEPTPHASESHIFT.value, UnitTypeId.DISRUPTORPHASED.value}
# Decoys that the game's data gives a cost or a weapon.
_DECOY_NAME = re.compile("Egg|Cocoon|Changeling|Interceptor|MULE")
# Upgrades that are read from each unit, not from what its side has researched.
_LIVE_UPGRADE = re.compile(r"(Attack|Armor|Shields)\d|CreepSpeed")
_PLANES: dict[int, tuple[Plane, ...]] = {
    data_pb2.Weapon.Ground: ("ground",),
    data_pb2.Weapon.Air: ("air",),
    data_pb2.Weapon.Any: ("ground", "air"),
}


def _type_from_game(game_data: GameData, type_id: int, flying: bool) -> UnitType:
    """A type outside the roster. Another form of a roster's type, such as a burrowed one, goes by that type's name."""
    data = game_data.units[type_id]._proto
    attributes = tuple(map(data_pb2.Attribute.Name, data.attributes))
    weapons = tuple(
        Weapon(
            f"Weapon{number}",
            _PLANES[weapon.type],
            weapon.damage,
            weapon.range,
            weapon.speed,
            hit_ticks=tuple(range(3, 3 + max(weapon.attacks, 1))),
            bonus={data_pb2.Attribute.Name(bonus.attribute): bonus.bonus for bonus in weapon.damage_bonus},
        )
        for number, weapon in enumerate(data.weapons, 1)
    )
    for alias in (data.unit_alias, *reversed(data.tech_alias)):
        if alias in _ROSTER:
            form = replace(_ROSTER[alias], speed=data.movement_speed, flying=flying, weapons=weapons)
            return replace(form, abilities=(), merges_into=None, pool=None)
    cost = data.mineral_cost + data.vespene_cost
    is_decoy = not (cost or weapons) or bool(_DECOY_NAME.search(data.name))
    return UnitType(
        data.name,
        data.name,
        cost,
        max(cost, 1),
        data.armor,
        data.movement_speed,
        attributes,
        priority=11 if "Structure" in attributes and not weapons else 20,
        flying=flying,
        weapons=weapons,
        is_decoy=is_decoy,
    )


class _Upgrades:
    """What some upgrades together do to one type."""

    def __init__(self, unit_type: UnitType, names: frozenset[str]) -> None:
        upgrades = [upgrade for upgrade in UPGRADES if upgrade.name in names]
        self.names = names.difference(*(change.replaces for upgrade in upgrades for change in upgrade.changes))
        self.added: Counter[str] = Counter()
        self.bonus: Counter[str] = Counter()
        self.attack_rate = self.speed_factor = 1.0
        for change in (change for upgrade in upgrades if upgrade.name in self.names for change in upgrade.changes):
            is_meant = not change.units or unit_type.name in change.units
            if is_meant and set(change.spares).isdisjoint(unit_type.attributes):
                self.attack_rate *= change.amounts.get("attack_rate", 1)
                self.speed_factor *= change.amounts.get("speed_factor", 1)
                for totals, amounts in ((self.added, change.amounts), (self.bonus, change.bonus)):
                    for key, amount in amounts.items():
                        totals[key] += _fixed(amount)

    def raised(self, figure: float, stat: str) -> int:
        return max(_fixed(figure) + self.added.get(stat, 0), 0)

    def levelled(self, damage: float) -> int:
        """Each attack level adds a tenth, and at least 1."""
        step = max(math.floor(damage / 10 + 0.5), 1) if damage else 0
        return _fixed(damage) + self.added.get("attack_levels", 0) * step


class _Armament:
    """A weapon, upgraded."""

    def __init__(self, weapon: Weapon, upgrades: _Upgrades) -> None:
        self.base = weapon
        self.hit = max(upgrades.levelled(weapon.damage) + upgrades.added["damage"], 0)
        self.damage = self.hit * len(weapon.hit_ticks)
        self.range = upgrades.raised(weapon.range, "range")
        self.acquire_range = max(upgrades.raised(weapon.min_scan_range, "range"), self.range)
        self.min_range = _steps(_fixed(weapon.min_range))
        self.cooldown = max(_fixed(_exact(weapon.cooldown) / upgrades.attack_rate), _ONE // _SECOND)
        self.damage_per_second = _fixed(self.damage / self.cooldown)
        self.bonus = {
            name: upgrades.levelled(weapon.bonus.get(name, 0)) + upgrades.bonus[name]
            for name in (*weapon.bonus, *upgrades.bonus)
        }
        self.versus = {name: (upgrades.levelled(damage), felt) for name, (damage, felt) in weapon.versus.items()}

    def can_hit(self, target: _Kind) -> bool:
        return not target.planes.isdisjoint(self.base.targets)

    def hit_on(self, target: _Kind, on_shields: bool = False) -> int:
        attributes = target.type.attributes
        usual = self.hit + max([0, *(bonus for name, bonus in self.bonus.items() if name in attributes)])
        exceptions = (versus for name, versus in self.versus.items() if name in attributes)
        damage, armor_applies = next(exceptions, (usual, self.base.armor_applies))
        return max(damage - armor_applies * (target.shield_armor if on_shields else target.armor), _MINIMUM_DAMAGE)


class _Form(NamedTuple):
    """What the game shows of a unit that seldom changes."""

    type_id: int
    health: float
    shields: float
    energy: float
    radius: float
    flying: bool
    attack_level: int
    armor_level: int
    shield_level: int
    is_on_creep: bool


class _Kind:
    """All the units that have one form and the same upgrades."""

    def __init__(self, unit_type: UnitType, form: _Form, upgrades: _Upgrades) -> None:
        self.type, self._form, self._upgrades = unit_type, form, upgrades
        self.health, self.shields, self.energy = _fixed(form.health), _fixed(form.shields), _fixed(form.energy)
        self.radius = _steps(_fixed(form.radius))
        self.armor = upgrades.raised(unit_type.armor, "armor")
        self.shield_armor = upgrades.raised(unit_type.shield_armor, "shield_armor")
        self.speed = _fixed(upgrades.raised(unit_type.speed, "speed") / _ONE * upgrades.speed_factor)
        self.worth = math.ceil(unit_type.worth)
        self.planes = frozenset(unit_type.planes or ["air" if unit_type.flying else "ground"])
        self.weapons = [_Armament(weapon, upgrades) for weapon in unit_type.weapons]
        abilities = (_ABILITIES[name] for name in unit_type.abilities)
        self.abilities = [ability for ability in abilities if not ability.upgrade or ability.upgrade in upgrades.names]
        self.stim = next((ability for ability in self.abilities if ability.target == "self" and ability.health), None)

    @cached_property
    def traits(self) -> frozenset[str]:
        own = {
            "Flying": self.type.flying,
            "Ground": not self.type.flying,
            "Attacks Ground": _hits(self.type, "ground"),
            "Attacks Air": _hits(self.type, "air"),
            "Caster": self.energy > 0,
            "Detector": self.type.detects,
        }
        given = (*(weapon.traits for weapon in self.type.weapons), *(ability.traits for ability in self.abilities))
        return frozenset(name for name, holds in own.items() if holds).union(self.type.traits, *given)

    @cached_property
    def lifted(self) -> _Kind:
        """What others see while it is held in the air."""
        return _Kind(replace(self.type, flying=True, planes=None, weapons=()), self._form, self._upgrades)

    def full(self, pool: str) -> int:
        """What a percentage is taken of. A pool that the unit lacks is at 0 of 1."""
        sizes = {"Current Health": self.health, "Current Shields": self.shields, "Current Energy": self.energy}
        return sizes.get(pool, self.health + self.shields) or 1

    def weapon_for(self, target: _Kind) -> _Armament | None:
        return next((weapon for weapon in self.weapons if weapon.can_hit(target)), None)

    def outranges(self, enemy: _Kind) -> bool:
        weapon, answer = self.weapon_for(enemy), enemy.weapon_for(self)
        return weapon is not None and answer is not None and answer.range < weapon.range


def _hits(unit_type: UnitType, plane: Plane) -> bool:
    return any(plane in weapon.targets for weapon in unit_type.weapons)


@lru_cache(maxsize=4096)
def _kind(game_data: GameData, form: _Form, researched: frozenset[str]) -> _Kind:
    unit_type = _ROSTER.get(form.type_id) or _type_from_game(game_data, form.type_id, form.flying)
    live = [f"Attack{form.attack_level}", f"Armor{form.armor_level}", f"Shields{form.shield_level}"]
    return _Kind(unit_type, form, _Upgrades(unit_type, researched.union(live, ["CreepSpeed"] * form.is_on_creep)))


@lru_cache(maxsize=64)
def _upgrade_names(researched: frozenset[UpgradeId]) -> frozenset[str]:
    game_ids = {upgrade.name for upgrade in researched}
    return frozenset(upgrade.name for upgrade in UPGRADES if upgrade.game_id.upper() in game_ids)


# ---------------------------------------------------------------------------------------------------------------------
# One observation


class _Body:
    """One unit in one observation."""

    def __init__(self, unit: Unit, scene: _Scene) -> None:
        # python-sc2's own properties are slower, and deny a cooldown to units whose weapon the game's data lacks.
        raw = self.raw = unit._proto
        self.unit, self.tag, self._scene = unit, raw.tag, scene
        x, y = raw.pos.x, raw.pos.y
        self.x, self.y = round(x * _CELL), round(y * _CELL)
        self.health, self.shields, self.energy = _fixed(raw.health), _fixed(raw.shield), _fixed(raw.energy)
        self.vitality = self.expected_vitality = self.health + self.shields
        self.buffs = frozenset(raw.buff_ids)
        self.is_ours = raw.alliance in (raw_pb2.Self, raw_pb2.Ally)
        form = _Form(
            raw.unit_type,
            raw.health_max,
            raw.shield_max,
            raw.energy_max,
            raw.radius,
            raw.is_flying and _LIFT not in self.buffs,
            raw.attack_upgrade_level,
            raw.armor_upgrade_level,
            raw.shield_upgrade_level,
            bool(scene.creep[int(y), int(x)]),
        )
        self.kind = _kind(scene.bot.game_data, form, scene.our_upgrades if self.is_ours else scene.enemy_upgrades)
        self.radius = self.kind.radius
        self.is_lifted = (raw.is_flying or _LIFT in self.buffs) and not self.kind.type.flying
        self.guise = self.kind.lifted if self.is_lifted else self.kind
        self.is_decoy = self.kind.type.is_decoy or raw.is_hallucination
        self.is_seen = unit.is_visible and not unit.is_memory and (self.is_ours or raw.cloak != raw_pb2.Cloaked)
        self.is_targetable = self.is_seen and raw.unit_type not in _INVULNERABLE and _STASIS not in self.buffs
        self.appraisals: dict[_Rule, tuple[int, int]] = {}

    @property
    def is_stunned(self) -> bool:
        return self.is_lifted or self.raw.build_progress < 1 or not self.buffs.isdisjoint(_STUNS)

    @property
    def can_walk(self) -> bool:
        return self.kind.speed > 0 and self.buffs.isdisjoint(_ROOTS)

    @cached_property
    def crowd(self) -> int:
        side = self._scene.ours if self.is_ours else self._scene.theirs
        return sum(not ally.is_decoy and ally.tag != self.tag for ally in self.near(side, _CROWD_GAP))

    def bears(self, ability: Ability) -> bool:
        return ability.skips_bearers and _BUFFS.get(ability) in self.buffs

    def distance_squared(self, other: _Body) -> int:
        x, y = other.x - self.x, other.y - self.y
        return x * x + y * y

    def gap(self, other: _Body) -> int:
        """The distance between two units' edges, rounded up."""
        return max(math.ceil(math.sqrt(self.distance_squared(other))) - self.radius - other.radius, 0)

    def is_within(self, other: _Body, gap: int) -> bool:
        return self.distance_squared(other) <= (self.radius + gap + other.radius) ** 2

    def near(self, others: Iterable[_Body], gap: int) -> list[_Body]:
        x, y, reach = self.x, self.y, self.radius + gap
        return [
            other
            for other in others
            if (dx := other.x - x) * dx + (dy := other.y - y) * dy <= (far := reach + other.radius) * far
        ]

    def closest(self, others: Iterable[_Body]) -> _Body | None:
        """Of two that are as close, the earlier."""
        return min(others, key=self.distance_squared, default=None)

    def can_engage(self, enemy: _Body, weapon: _Armament) -> bool:
        """Whether nothing but a walk keeps a weapon from an enemy."""
        least = weapon.min_range and self.radius + weapon.min_range + enemy.radius
        return enemy.is_targetable and weapon.can_hit(enemy.guise) and self.distance_squared(enemy) >= least * least

    def can_get_at(self, enemy: _Body, weapon: _Armament) -> bool:
        return self.can_engage(enemy, weapon) and (self.can_walk or self.is_within(enemy, _steps(weapon.range)))


class _Scene:
    """One observation. Each unit is read once, when it is first needed. Lists are in the order of tags."""

    def __init__(self, bot: BotAI, state: GameState, enemy_upgrades: frozenset[UpgradeId]) -> None:
        self.bot, self.loop, self.creep = bot, state.game_loop, state.creep.data_numpy
        self.our_upgrades = _upgrade_names(frozenset(state.upgrades))
        self.enemy_upgrades = _upgrade_names(enemy_upgrades)
        self._bodies: dict[int, _Body] = {}

    def body(self, unit: Unit) -> _Body:
        # Not by tag, which a unit that the bot remembers shares with its present self.
        return self._bodies.get(id(unit)) or self._bodies.setdefault(id(unit), _Body(unit, self))

    def bodies(self, units: Iterable[Unit]) -> list[_Body]:
        return sorted(map(self.body, units), key=operator.attrgetter("tag"))

    def find(self, tag: int | None) -> _Body | None:
        return self.body(self.units[tag]) if tag in self.units else None

    @cached_property
    def units(self) -> dict[int, Unit]:
        """Both sides', with the cloaked enemies that the game shows as a blur."""
        return {unit.tag: unit for unit in (*self.bot.all_own_units, *self.bot.all_enemy_units) if not unit.is_snapshot}

    @cached_property
    def ours(self) -> list[_Body]:
        return self.bodies(self.bot.all_own_units)

    @cached_property
    def theirs(self) -> list[_Body]:
        return self.bodies(unit for unit in self.bot.all_enemy_units if not unit.is_snapshot)

    @cached_property
    def targets(self) -> _Targets:
        return _Targets.among(self.theirs)


class _Targets(NamedTuple):
    real: list[_Body]
    decoys: list[_Body]

    @staticmethod
    def among(bodies: Iterable[_Body]) -> _Targets:
        legal = [body for body in bodies if body.is_targetable and not body.is_ours]
        return _Targets([body for body in legal if not body.is_decoy], [body for body in legal if body.is_decoy])


# ---------------------------------------------------------------------------------------------------------------------
# Targeting


class _Party(NamedTuple):
    """A caster or a candidate, with the weapon that it would use on the other."""

    body: _Body
    kind: _Kind
    weapon: _Armament | None


def _of_weapon(read: Callable[[_Armament], int]) -> Callable[[_Party, _Party], int]:
    return lambda unit, _: read(unit.weapon or unit.kind.weapons[0]) if unit.kind.weapons else 0


def _damage_from(unit: _Party, other: _Party) -> int:
    return other.weapon.hit_on(unit.kind) * len(other.weapon.base.hit_ticks) if other.weapon else 0


def _threat(unit: _Party, other: _Party) -> int:
    return _PROPERTIES["Damage Per Second"](unit, other) * 256 // max(math.ceil(unit.body.vitality / 256), 1)


_CHANGING: dict[str, Callable[[_Party, _Party], int]] = {
    "Current Health": lambda unit, _: unit.body.health,
    "Current Shields": lambda unit, _: unit.body.shields,
    "Current Energy": lambda unit, _: unit.body.energy,
    "Current Vitality": lambda unit, _: unit.body.vitality,
    "Expected Vitality": lambda unit, _: unit.body.expected_vitality,
    "Crowd": lambda unit, _: unit.body.crowd * _ONE,
    "Distance": lambda unit, other: unit.body.gap(other.body) * _STEP,
    "Threat": _threat,
}
_PROPERTIES: dict[str, Callable[[_Party, _Party], int]] = {
    **_CHANGING,
    "Max Health": lambda unit, _: unit.kind.health,
    "Max Shields": lambda unit, _: unit.kind.shields,
    "Max Energy": lambda unit, _: unit.kind.energy,
    "Cost": lambda unit, _: _fixed(unit.kind.type.cost),
    "Move Speed": lambda unit, _: unit.kind.speed,
    "Armor": lambda unit, _: unit.kind.armor,
    "Attack Priority": lambda unit, _: _fixed(unit.kind.type.priority),
    "Damage": _of_weapon(lambda weapon: weapon.damage),
    "Range": _of_weapon(lambda weapon: weapon.range),
    "Damage Per Second": _of_weapon(lambda weapon: weapon.damage_per_second),
    "Damage From Caster": _damage_from,
}
_OPERATORS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
# A rank, from a bit for each validator that passes. 0 is no match.
_SORTS: dict[str, Callable[[int], float]] = {
    "distance": lambda passed: passed > 0,
    "hunter": lambda passed: passed and 1 / (passed & -passed),
    "majority": lambda passed: f"{passed:b}".count("1"),
    "linear": lambda passed: (passed ^ (passed + 1)).bit_length() - 1,
}


class _Prospect(NamedTuple):
    """What a rule knows of a kind of candidate. Distances are squared, and between centres."""

    nearest: int
    farthest: int
    weapon: _Armament | None = None
    answer: _Armament | None = None


class _Choice(NamedTuple):
    rank: float
    pick: int
    body: _Body


class _Rule:
    """One profile, as one kind uses it: for some of its weapons, or for an ability."""

    def __init__(self, kind: _Kind, profile: Profile, weapons: list[_Armament], ability: Ability | None = None) -> None:
        self.kind, self.profile, self.weapons, self._ability = kind, profile, weapons, ability
        self._prospects: dict[_Kind, _Prospect] = {}
        self._sort = _SORTS[profile.sort]
        # An ability's conditions take the lowest bits, and the profile's validators the next.
        only = ability.only if ability else ()
        self._required = len(only)
        tests = [(1 << index, validator) for index, validator in enumerate((*only, *profile.validators))]
        self._shared = [(bit, validator) for bit, validator in tests if not validator.is_personal()]
        self._personal = [(bit, validator) for bit, validator in tests if validator.is_personal()]
        self._given = 0 if profile.validators else 1 << self._required
        end, _, self._picked = profile.pick.partition(" ")
        self._sign = {"closest": 0, "lowest": -1, "highest": 1}[end]

    def best(self, caster: _Body, candidates: Iterable[_Body]) -> _Choice | None:
        """By rank, then pick, then the closest centre, then the lowest tag."""
        x, y, prospects, best, best_key = caster.x, caster.y, self._prospects, None, None
        for body in candidates:
            nearest, farthest, _, _ = prospects.get(body.guise) or self.prospect(body.guise)
            squared = (dx := body.x - x) * dx + (dy := body.y - y) * dy
            if nearest <= squared <= farthest and (standing := self.judge(caster, body)):
                key = (standing, -squared, -body.tag)
                if best_key is None or key > best_key:
                    best, best_key = body, key
        return _Choice(*best_key[0], best) if best and best_key else None

    def judge(self, caster: _Body, body: _Body) -> tuple[float, int] | None:
        """A candidate's rank and pick value, if it is a legal target."""
        if self not in body.appraisals:
            # Most of the work is the same for all casters of one kind.
            candidate, own = self._parties(caster, body)
            passed = sum(bit for bit, validator in self._shared if validator.passes(candidate, own))
            pick = self._sign and self._sign * _PROPERTIES[self._picked](candidate, own)
            body.appraisals[self] = (passed | self._given, pick)
        passed, pick = body.appraisals[self]
        if self._personal:
            candidate, own = self._parties(caster, body)
            for bit, validator in self._personal:
                passed |= bit * validator.passes(candidate, own)
        if self._picked == "Distance":
            pick = self._sign * caster.gap(body)
        is_legal = (passed + 1) % (1 << self._required) == 0
        return (self._sort(passed >> self._required), pick) if is_legal else None

    def prospect(self, other: _Kind) -> _Prospect:
        if other not in self._prospects:
            self._prospects[other] = self._measure(other)
        return self._prospects[other]

    def _parties(self, caster: _Body, body: _Body) -> tuple[_Party, _Party]:
        _, _, weapon, answer = self.prospect(body.guise)
        return _Party(body, body.guise, answer), _Party(caster, self.kind, weapon)

    def _measure(self, other: _Kind) -> _Prospect:
        weapon = next((weapon for weapon in self.weapons if weapon.can_hit(other)), None)
        edges = self.kind.radius + other.radius
        if self._ability:
            reach, least = _fixed(self._ability.range), _steps(_fixed(self._ability.min_range))
            acquire = max(_fixed(self._ability.min_scan_range), reach)
            nearest = least and (edges + least - 1) ** 2 + 1
        elif weapon:
            reach, acquire = weapon.range, weapon.acquire_range
            nearest = weapon.min_range and (edges + weapon.min_range) ** 2
        else:
            return _Prospect(nearest=1, farthest=0)
        base, cells = self.profile.scan_radius
        radius = max({"edge": 0, "range": reach, "acquire": acquire}[base] + _fixed(cells), 0)
        farthest = (edges + _steps(radius if self.kind.speed else min(radius, reach))) ** 2
        return _Prospect(nearest, farthest, weapon, other.weapon_for(self.kind))


class _Role(NamedTuple):
    spawner: str | None = None
    preset: str | None = None


@lru_cache(maxsize=4096)
def _check_spawner(spawner: str | None) -> None:
    """Warns once. It is no error, since an export leaves out the spawners that have no presets of their own."""
    if spawner is not None and spawner not in DEFAULTS:
        message = "DEFAULTS has no entry for the spawner %r, so its units go by their type. It has: %s"
        logging.getLogger(__name__).warning(message, spawner, ", ".join(DEFAULTS))


def _slot(kind: _Kind, spawner: str | None, *slots: str) -> tuple[str, str] | None:
    """The first entry of DEFAULTS that applies and has one of these slots, and that slot."""
    entries = [entry for entry in (spawner, kind.type.name, "default") if entry in DEFAULTS]
    return next(((entry, slot) for entry in entries for slot in slots if slot in DEFAULTS[entry]), None)


@lru_cache(maxsize=4096)
def _attack_rules(kind: _Kind, role: _Role) -> list[_Rule]:
    """One for each weapon, or just one if they share a slot."""
    if role.preset is not None:
        return [_Rule(kind, PRESETS[role.preset], kind.weapons)]
    slots: dict[tuple[str, str], list[_Armament]] = {}
    for weapon in kind.weapons:
        slot = _slot(kind, role.spawner, weapon.base.name, "attack") or ("default", "attack")
        slots.setdefault(slot, []).append(weapon)
    return [_Rule(kind, PRESETS[DEFAULTS[entry][slot]], weapons) for (entry, slot), weapons in slots.items()]


@lru_cache(maxsize=4096)
def _ability_rule(kind: _Kind, spawner: str | None, ability: Ability) -> _Rule:
    slot = _slot(kind, spawner, ability.name)
    return _Rule(kind, PRESETS[DEFAULTS[slot[0]][slot[1]]] if slot else ability.profile, kind.weapons, ability)


class _Lock(NamedTuple):
    """A unit's target, and how it means to attack it."""

    body: _Body
    weapon: _Armament
    rule: _Rule


def _scan(caster: _Body, role: _Role, targets: _Targets, last: _Lock | None = None) -> _Lock | None:
    rules = _attack_rules(caster.kind, role)
    for enemies in targets if rules else ():
        if caster.kind.speed and not caster.can_walk:
            enemies = [enemy for enemy in enemies if any(caster.can_get_at(enemy, arm) for arm in caster.kind.weapons)]
        best, rule = rules[0].best(caster, enemies), rules[0]
        if len(rules) > 1 and not (best and best.rank):
            second = rules[1].best(caster, enemies)
            if not best or (second and second.rank):
                best, rule = second, rules[1]
        if last and last.body in enemies and _keeps(caster, last, best, rule):
            return last
        if best and (weapon := rule.prospect(best.body.guise).weapon):
            return _Lock(best.body, weapon, rule)
        if lock := _acquire(caster, rules, enemies):
            return lock
    return None


def _keeps(caster: _Body, last: _Lock, best: _Choice | None, best_rule: _Rule) -> bool:
    """Whether `retarget` keeps the last target in spite of the best candidate."""
    retarget = last.rule.profile.retarget
    if retarget == "always" or not caster.can_get_at(last.body, last.weapon):
        return False
    if retarget == "dead":
        return True
    if not caster.is_within(last.body, _steps(last.weapon.range)):
        return False
    # Ranks under two weapons' profiles do not compare; the other weapon wins if it has a match.
    if best is None or last.rule is not best_rule:
        return best is None or not best.rank
    return (best.rank, best.pick) <= (last.rule.judge(caster, last.body) or (0, 0))


def _acquire(caster: _Body, rules: list[_Rule], enemies: list[_Body]) -> _Lock | None:
    """The closest enemy in acquire range."""
    near = caster.near(enemies, _steps(max((weapon.acquire_range for weapon in caster.kind.weapons), default=0)))
    for enemy in sorted(near, key=lambda enemy: (caster.distance_squared(enemy), enemy.tag)):
        weapon = caster.kind.weapon_for(enemy.guise)
        if weapon and caster.can_get_at(enemy, weapon) and caster.is_within(enemy, _steps(weapon.acquire_range)):
            return _Lock(enemy, weapon, next(rule for rule in rules if weapon in rule.weapons))
    return None


_scene_of = lru_cache(maxsize=2)(_Scene)


def pick_target(
    unit: Unit,
    candidates: Iterable[Unit],
    *,
    spawner: str | None = None,
    preset: str | None = None,
    enemy_upgrades: Iterable[UpgradeId] = (),
) -> Unit | None:
    """The candidate that `unit` should attack by its profile, or None. It may have to walk there.

    `spawner` names an entry of DEFAULTS that comes before the unit's type, and `preset` one of PRESETS to use instead.
    Nothing is remembered between calls, so `retarget` and shots in flight play no part.
    """
    _check_spawner(spawner)
    bot = unit._bot_object
    scene = _scene_of(bot, bot.state, frozenset(enemy_upgrades))
    caster = scene.body(unit)
    lock = _scan(caster, _Role(spawner, preset), _Targets.among(map(scene.body, candidates)))
    return lock.body.unit if lock and not caster.is_lifted else None


# ---------------------------------------------------------------------------------------------------------------------
# Shots in flight. The game shows no missiles, so they are worked out from the weapons' timing.


@dataclass(eq=False)
class _Swing:
    """An attack that has begun."""

    victim: int
    weapon: _Armament
    hits: list[int]  # The loops of those still to be made.
    gap: int


class _Missile(NamedTuple):
    victim: int
    weapon: _Armament
    arrival: int


class _Shots:
    def __init__(self) -> None:
        self.swings: dict[int, _Swing] = {}
        self._missiles: dict[int, list[_Missile]] = {}
        self._cooldowns: dict[int, float] = {}
        self._loop: int | None = None

    def observe(self, scene: _Scene, locks: Mapping[int, _Lock]) -> None:
        """Catches up with what has happened since the last step. A cooldown that has risen marks a new attack."""
        before, last_loop = self._cooldowns, scene.loop if self._loop is None else self._loop
        self._cooldowns = {tag: left for tag, unit in scene.units.items() if (left := unit._proto.weapon_cooldown) > 0}
        self._loop = scene.loop
        self._make_hits(scene.loop)
        for tag, left in self._cooldowns.items():
            if left > max(before.get(tag, 0) - (scene.loop - last_loop), 0) + 1 or tag not in before:
                self._begin(scene, scene.body(scene.units[tag]), locks.get(tag), earliest=last_loop)
        self._make_hits(scene.loop)
        flying = {tag: [one for one in own if one.arrival >= scene.loop] for tag, own in self._missiles.items()}
        self._missiles = {tag: own for tag, own in flying.items() if own}

    def announce(self, scene: _Scene) -> None:
        """Takes the hits that are to come off their victims' expected vitality."""
        hits = [(one.victim, one.weapon, 1) for own in self._missiles.values() for one in own]
        hits += [(one.victim, one.weapon, len(one.hits)) for tag, one in self.swings.items() if tag in scene.units]
        for tag, weapon, count in hits:
            if victim := scene.find(tag):
                damage = count * weapon.hit_on(victim.guise, on_shields=victim.shields > 0)
                victim.expected_vitality = max(victim.expected_vitality - damage, 0)

    def review(self, scene: _Scene) -> None:
        """Ends the attacks that cannot go on."""
        for tag, swing in list(self.swings.items()):
            attacker, victim = scene.find(tag), scene.find(swing.victim)
            if attacker and victim and not attacker.is_stunned and self._holds(attacker, victim, swing.weapon):
                swing.gap = attacker.gap(victim)
                continue
            del self.swings[tag]
            # An attack that made no hit costs no cooldown, so the next can start at once.
            if attacker and not attacker.is_stunned and len(swing.hits) == len(swing.weapon.base.hit_ticks):
                self._cooldowns.pop(tag, None)

    @staticmethod
    def _holds(attacker: _Body, victim: _Body, weapon: _Armament) -> bool:
        leash = _steps(weapon.range) + _steps(_fixed(weapon.base.range_slop))
        return attacker.is_within(victim, leash) and attacker.can_engage(victim, weapon)

    def _begin(self, scene: _Scene, attacker: _Body, lock: _Lock | None, earliest: int) -> None:
        tag = attacker.raw.engaged_target_tag
        victim = scene.find(tag)
        if lock and lock.body.tag == tag:
            weapon: _Armament | None = lock.weapon
        else:
            # One whose victim is gone already still matters, as it may be cut short.
            weapon = attacker.kind.weapon_for(victim.guise) if victim else next(iter(attacker.kind.weapons), None)
        if tag and weapon:
            spent = round(weapon.cooldown * _SECOND / _ONE - attacker.raw.weapon_cooldown)
            start = min(max(scene.loop - spent, earliest), scene.loop - 1)
            hits = [start + tick for tick in weapon.base.hit_ticks]
            self.swings[attacker.tag] = _Swing(tag, weapon, hits, attacker.gap(victim) if victim else 0)

    def _make_hits(self, loop: int) -> None:
        for tag, swing in list(self.swings.items()):
            while swing.hits and swing.hits[0] < loop:
                arrival = swing.hits.pop(0) + _flight(swing.gap, swing.weapon.base.missile_step)
                if swing.weapon.base.missile_step:
                    own = self._missiles.setdefault(tag, [])
                    arrival = max(arrival, own[-1].arrival + 1) if own else arrival
                    own.append(_Missile(swing.victim, swing.weapon, arrival))
            if not swing.hits:
                del self.swings[tag]


# ---------------------------------------------------------------------------------------------------------------------
# Threat levels

_CATEGORIES: dict[Category, Callable[[UnitType], bool]] = {
    "GroundToGround": lambda counter: _hits(counter, "ground"),
    "GroundToAir": lambda counter: _hits(counter, "ground"),
    "AirToGround": lambda counter: _hits(counter, "air"),
    "AirToAir": lambda counter: _hits(counter, "air"),
    "Detection": lambda counter: bool(counter.weapons),
    "Stealth": lambda counter: counter.detects,
}


def _is_structure(unit_type: UnitType) -> bool:
    return "Structure" in unit_type.attributes


@cache
def _tech_against(category: Category) -> frozenset[str]:
    return frozenset(building for counter in UNITS if _CATEGORIES[category](counter) for building in counter.tech)


@cache
def _named_by(race: str) -> frozenset[str]:
    lists = ((*o.possible, *o.expected, *o.structures, *o.light, *o.moderate, *o.high) for o in THREATS[race].values())
    return frozenset(name for names in lists for name in names)


def _threat_level(
    category: Category, omens: Omens, seen: Mapping[str, _Kind], known: Counter[str], ours: Counter[_Kind]
) -> Level:
    """The highest level whose condition holds, from the types that were ever seen and those known to exist."""
    counters = [kind for kind in ours if _CATEGORIES[category](kind.type)]
    our_worth = sum(kind.worth * ours[kind] for kind in counters if not _is_structure(kind.type))
    has_tech = bool(counters) or any(kind.type.name in _tech_against(category) for kind in ours)
    fighters = {name for name in (*omens.light, *omens.moderate, *omens.high) if name in seen}
    fighters = {name for name in fighters if not _is_structure(seen[name].type)}
    signs = [
        (Level.POSSIBLE, omens.possible, known),
        (Level.EXPECTED, omens.expected, known),
        (Level.STRUCTURES, omens.structures, known),
        (Level.LIGHT, (*omens.light, *fighters), seen),
        (Level.MODERATE, omens.moderate, known),
        (Level.HIGH, omens.high if omens.high_count == 1 else (), known),
        (Level.HIGH, omens.high if omens.high_once_seen else (), seen),
    ]
    levels = [omens.start]
    for level, name in ((level, name) for level, names, memory in signs for name in names if name in memory):
        levels.append(level)
        if not our_worth and level >= omens.high_without_counters:
            levels.append(Level.HIGH)
        if not has_tech and level >= omens.severe_without_tech and name in (omens.severe_only_for or [name]):
            levels.append(Level.SEVERE)
    their_worth = sum(seen[name].worth * known[name] for name in fighters)
    is_outvalued = omens.high_when_outvalued and their_worth > our_worth * _fixed(SAFETY.high_ratio) // _ONE
    if is_outvalued or sum(known[name] for name in omens.high) >= omens.high_count:
        levels.append(Level.HIGH)
    return max(levels)


# ---------------------------------------------------------------------------------------------------------------------
# Scouting


@dataclass(eq=False)
class Town:
    """A place for a base."""

    position: Point2
    is_start: bool
    is_island: bool
    natural: Town | None = None
    state: Literal["unvisited", "empty", "own", "occupied"] = "unvisited"
    barred: set[Plane] = field(default_factory=set)  # The scouts that the clauses on risk keep out.
    losses: Counter[Plane] = field(default_factory=Counter)
    was_visited: bool = False


@dataclass(eq=False)
class Cell:
    """One square of the heatmap."""

    position: Point2
    ground: Literal["start", "expansion", "other"]
    town: Town | None
    region: int  # Those of one region can be walked between.
    heat: float = 0
    seen_at: int = -_SECOND


def _in_heat(amount: float) -> float:
    return math.ceil(amount * _HEAT_UNIT) / _HEAT_UNIT


def _plane(body: _Body) -> Plane:
    return "air" if body.kind.type.flying else "ground"


class Scouting:
    """What a bot has seen, what that means, and where its scouts go. A `Controller` keeps it up to date."""

    def __init__(self, bot: BotAI) -> None:
        self.threat_levels: dict[Category, Level] = dict.fromkeys(_CATEGORIES, Level.NONE)
        # The enemy buildings that are taken to exist, by tag, the longest known first.
        self.buildings: dict[int, Point2] = {}
        # The tags that each pool has taken. The dead keep their places; remove one to have it replaced.
        self.pools: dict[str, list[int]] = {"workers": [], "fighters": [], "air": []}
        self.claims: dict[int, Cell] = {}
        self._bot, self._area = bot, bot.game_info.playable_area
        # The pathing grid is closed under minerals and buildings, where the placement grid is open.
        self._open = (bot.game_info.pathing_grid.data_numpy | bot.game_info.placement_grid.data_numpy) > 0
        self._regions = ndimage.label(self._open)[0]
        self.towns = self._find_towns()
        self._squares = self._lay_cells()
        self.cells = list(self._squares.values())
        self._seen: dict[str, _Kind] = {}
        self._known: dict[int, str] = {}
        self._scouts: dict[int, _Body] = {}
        self._homes: dict[int, Point2] = {}

    def _region(self, point: Point2) -> int:
        return int(self._regions[int(point.y), int(point.x)])

    def _find_towns(self) -> list[Town]:
        starts = [start for start in (self._bot.start_location, *self._bot.enemy_start_locations) if start]
        mainland = set(map(self._region, starts))
        # The public list fails on a map without expansions.
        places = [at for at in self._bot._expansion_positions_list if all(at.distance_to(to) > 6 for to in starts)]
        expansions = [Town(at, False, bool(starts) and self._region(at) not in mainland) for at in places]
        return [*(Town(at, True, False, self._shortest_walk(at, expansions)) for at in starts), *expansions]

    def _shortest_walk(self, start: Point2, towns: list[Town]) -> Town | None:
        towns = [town for town in towns if self._region(town.position) == self._region(start) != 0]
        walked = np.zeros_like(self._open)
        walked[int(start.y), int(start.x)] = True
        while towns:
            for town in towns:
                if walked[int(town.position.y), int(town.position.x)]:
                    return town
            walked = ndimage.binary_dilation(walked, mask=self._open)
        return None

    def _square(self, point: Point2) -> tuple[int, int]:
        return int(point.x - self._area.x) // _HEAT_CELL, int(point.y - self._area.y) // _HEAT_CELL

    def _town_at(self, point: Point2) -> Town | None:
        near = [town for town in self.towns if math.dist(town.position, point) <= _TOWN_RADIUS]
        return min(near, key=lambda town: math.dist(town.position, point), default=None)

    def _lay_cells(self) -> dict[tuple[int, int], Cell]:
        """A cell's point is its town, or else the open ground nearest to its middle."""
        area, cells = self._area, {}
        playable = self._open[int(area.y) : int(area.top), int(area.x) : int(area.right)]
        for bottom, left in product(*(range(0, side, _HEAT_CELL) for side in playable.shape)):
            square = playable[bottom : bottom + _HEAT_CELL, left : left + _HEAT_CELL]
            if square.any():
                centres = np.argwhere(square) + 0.5
                y, x = centres[((centres - np.array(square.shape) / 2) ** 2).sum(axis=1).argmin()].tolist()
                point = Point2((area.x + left + x, area.y + bottom + y))
                cells[self._square(point)] = Cell(point, "other", self._town_at(point), self._region(point))
        for town in self.towns:
            at = town.position
            cells[self._square(at)] = Cell(at, "start" if town.is_start else "expansion", town, self._region(at))
        return cells

    def _is_in_sight(self, point: Point2) -> bool:
        return bool(self._bot.state.visibility.data_numpy[int(point[1]), int(point[0])] == 2)

    def _mourn(self, tag: int) -> None:
        """A scout's death counts against the town that it died in, or else the one that it was sent to."""
        self._known.pop(tag, None)
        self.buildings.pop(tag, None)
        claim = self.claims.pop(tag, None)
        if scout := self._scouts.pop(tag, None):
            cells = (self._squares.get(self._square(scout.unit.position)), claim)
            if town := next((cell.town for cell in cells if cell and cell.town), None):
                town.losses[_plane(scout)] += 1

    def _watch(self, scene: _Scene) -> None:
        self._scouts = {tag: scene.find(tag) or scout for tag, scout in self._scouts.items()}
        for enemy in scene.theirs:
            if enemy.is_seen and not enemy.is_decoy:
                self._seen[enemy.kind.type.name], self._known[enemy.tag] = enemy.kind, enemy.kind.type.name
                if _is_structure(enemy.kind.type):
                    self.buildings[enemy.tag] = enemy.unit.position
        for tag in [tag for tag, at in self.buildings.items() if tag not in scene.units and self._is_in_sight(at)]:
            del self.buildings[tag], self._known[tag]

    def _review(self, scene: _Scene, volunteers: list[_Body]) -> None:
        for cell in self.cells:
            if self._is_in_sight(cell.position):
                cell.seen_at = scene.loop
                if cell.town and cell.ground != "other":
                    cell.town.was_visited = True
        self._assess_threats(scene)
        self._assess_towns(scene)
        self._warm_cells(scene.loop)
        self._enlist(scene.loop, volunteers)
        self._claim_cells(scene.loop)

    def _assess_threats(self, scene: _Scene) -> None:
        enemy_race = self._bot.enemy_race.name if self._bot.enemy_race else None
        races = [race for race in THREATS if race == enemy_race or not _named_by(race).isdisjoint(self._seen)]
        known = Counter(self._known.values())
        ours = Counter(body.kind for body in scene.ours if body.unit.is_ready and not body.is_decoy)
        for category in _CATEGORIES:
            tables = [THREATS[race][category] for race in races or THREATS if category in THREATS[race]]
            levels = (_threat_level(category, omens, self._seen, known, ours) for omens in tables)
            self.threat_levels[category] = max(levels, default=Level.NONE)

    def _assess_towns(self, scene: _Scene) -> None:
        occupied = set(map(self._town_at, self.buildings.values()))
        own = {self._town_at(body.unit.position) for body in scene.ours if _is_structure(body.kind.type)}
        naturals = {town.natural for town in occupied if town}
        defences = [kind.type for kind in self._seen.values() if _is_structure(kind.type)]
        for town in self.towns:
            town.state = "empty" if town.was_visited else "unvisited"
            town.state = "occupied" if town in occupied else "own" if town in own else town.state
            town.barred = set()
        for category, clauses in CLAUSES.items():
            plane: Plane = "air" if category.endswith("Air") else "ground"
            bearable = SAFETY.air_losses if plane == "air" else SAFETY.ground_losses
            is_defended = any(_hits(building, plane) for building in defences)
            for town in self.towns:
                is_hazardous = town in naturals or town.losses[plane] >= bearable or (is_defended and town in occupied)
                is_exposed = not (category == "GroundToAir" and town.is_island)
                applies = {
                    "anywhere": is_exposed,
                    "hazardous": is_exposed and is_hazardous,
                    "occupied": town in occupied,
                    "main": town in occupied and town.is_start,
                }
                if any(applies[towns] and self.threat_levels[category] >= level for towns, level in clauses.items()):
                    town.barred.add(plane)

    def _warm_cells(self, loop: int) -> None:
        exact = {name: _exact(weight) for name, weight in WEIGHTS.items()}
        for cell in self.cells:
            weight = exact[cell.ground] * (exact.get(cell.town.state, 1) if cell.town else 1)
            cell.heat = (loop - cell.seen_at) // _SECOND * _in_heat(weight)

    def _enlist(self, loop: int, volunteers: list[_Body]) -> None:
        self._scouts = {}
        for body in volunteers:
            pool = body.kind.type.pool
            if pool and loop >= _ticks(POOLS[f"{pool}_after"]):
                if body.tag not in self.pools[pool] and len(self.pools[pool]) < POOLS[pool]:
                    self.pools[pool].append(body.tag)
                    self._homes[body.tag] = body.unit.position
                if body.tag in self.pools[pool]:
                    self._scouts[body.tag] = body

    def _is_barred(self, scout: _Body, cell: Cell) -> bool:
        if cell.town is None or _plane(scout) not in cell.town.barred:
            return False
        is_unseen = scout.unit.is_cloaked and self.threat_levels["Detection"] < SAFETY.cloak_fails_at
        is_sacrifice = SAFETY.sacrifice_heat is not None and cell.heat >= _in_heat(_exact(SAFETY.sacrifice_heat))
        return not (is_unseen or is_sacrifice)

    def _claim_cells(self, loop: int) -> None:
        """Each idle scout in turn claims the free cell with the most heat less travel, of those that it may go to."""
        self.claims = {
            tag: cell
            for tag, cell in self.claims.items()
            if tag in self._scouts and cell.seen_at < loop and not self._is_barred(self._scouts[tag], cell)
        }
        for tag, scout in self._scouts.items():
            if tag not in self.claims and (cell := self._best_cell(scout)):
                self.claims[tag] = cell

    def _best_cell(self, scout: _Body) -> Cell | None:
        travel_cost, taken = _in_heat(_exact(WEIGHTS["travel"])), set(self.claims.values())
        region = 0 if scout.kind.type.flying else self._region(scout.unit.position)

        def appeal(cell: Cell) -> float:
            x, y = abs(cell.position[0] * _CELL - scout.x), abs(cell.position[1] * _CELL - scout.y)
            return cell.heat - travel_cost * ((x + y + max(x, y)) // (2 * _CELL))

        free = (cell for cell in self.cells if cell.heat and cell not in taken and region in (0, cell.region))
        return max((cell for cell in free if not self._is_barred(scout, cell)), key=appeal, default=None)

    def _destinations(self) -> dict[int, Point2]:
        """A scout with no claim waits where it was enlisted."""
        return {tag: self.claims[tag].position if tag in self.claims else self._homes[tag] for tag in self._scouts}


# ---------------------------------------------------------------------------------------------------------------------
# The controller


@dataclass
class _Cast:
    """An aimed ability that a unit is walking to cast, winding up or channelling."""

    ability: Ability
    target: int
    energy: int  # The caster's, before it pays.
    gap: int = 0
    started_at: int | None = None
    ordered_at: int | None = None
    was_shown: bool = False

    @property
    def is_committed(self) -> bool:
        """A channel that costs nothing to start, such as a heal, is aimed afresh at each scan."""
        ability = self.ability
        is_free = ability.channel and not (ability.energy or ability.health or ability.cooldown)
        return self.started_at is not None and not is_free


class _Spell(NamedTuple):
    """One that is on its way, or still pulses."""

    claim: tuple[str, int] = ("", 0)
    until: int = -1


class _Pairing(NamedTuple):
    partner: int
    since: int


@dataclass
class _Mind:
    """What the controller remembers of one unit."""

    role: _Role = field(default_factory=_Role)
    goal: Point2 | None = None
    cast: _Cast | None = None
    threat: int | None = None
    pairing: _Pairing | None = None
    has_given_up_merging: bool = False
    ready_at: dict[Ability, int] = field(default_factory=dict)
    awaited: _Swing | None = None  # The attack that its next order waits for.
    order: tuple[AbilityId, int | Point2 | None] | None = None  # The last, with the tag or the point that it was about.


class Controller:
    """Fights and scouts with the units that it is handed. Make one in `on_start`, and call `step` in each `on_step`."""

    def __init__(self, bot: BotAI) -> None:
        self.scouting = Scouting(bot)
        # The game does not show these, so add what you find out. Attack and armor levels are read from the units.
        self.enemy_upgrades: set[UpgradeId] = set()
        self._bot, self._shots = bot, _Shots()
        self._minds: dict[int, _Mind] = {}
        self._locks: dict[int, _Lock] = {}
        # Two places for each caster, as in the simulation. They outlive it.
        self._spells: dict[int, list[_Spell]] = {}
        self._energy_per_health = math.inf
        self._loop = -1
        self._commands = self._find_abilities()
        if unknown := list(self._unknown_ids()):
            logging.getLogger(__name__).warning("python-sc2 or this game does not know: %s", ", ".join(unknown))

    @property
    def targets(self) -> dict[int, int]:
        """The tag of each unit's target at the last scan, by the unit's tag."""
        return {tag: lock.body.tag for tag, lock in self._locks.items()}

    @property
    def threat_levels(self) -> dict[Category, Level]:
        return self.scouting.threat_levels

    @property
    def heat(self) -> dict[Point2, float]:
        """The seconds since each point of the heatmap was in sight, times its weight."""
        return {cell.position: cell.heat for cell in self.scouting.cells}

    @property
    def scouts(self) -> set[int]:
        """The tags of the units that are scouting. Give them no orders of your own."""
        return set(self.scouting._scouts)

    def send(self, units: Iterable[Unit], goal: Point2 | None) -> None:
        """Has units attack-move to `goal` whenever they have no target. None takes their goal away."""
        for unit in units:
            self._mind(unit.tag).goal = goal

    def assign(self, units: Iterable[Unit], *, spawner: str | None = None, preset: str | None = None) -> None:
        """Gives units a spawner's entry of DEFAULTS, or one of PRESETS for their attack."""
        if preset is not None and preset not in PRESETS:
            raise KeyError(preset)
        _check_spawner(spawner)
        for unit in units:
            self._mind(unit.tag).role = _Role(spawner, preset)

    def step(self, units: Iterable[Unit], *, may_scout: Iterable[Unit] = ()) -> None:
        """Commands `units`, and the scouts that the pools take from `may_scout`. All others are left alone."""
        scene = _Scene(self._bot, self._bot.state, frozenset(self.enemy_upgrades))
        is_scan, is_review = (scene.loop // period > self._loop // period for period in (SCAN_PERIOD, _SECOND))
        self._loop = scene.loop
        for tag in self._bot.state.dead_units:
            self._minds.pop(tag, None)
            self.scouting._mourn(tag)
        if is_scan or is_review:
            self.scouting._watch(scene)
        if is_review:
            self._give_up_on_dead_ends(scene)
            self.scouting._review(scene, scene.bodies(may_scout))
        destinations = self.scouting._destinations()
        army = [body for body in scene.bodies(units) if body.tag not in destinations]
        self._release_all_but({*destinations, *(body.tag for body in army)})

        self._shots.observe(scene, self._locks)
        for body in army:
            self._follow_cast(scene, body)
        if is_scan:
            self._scan(scene, army)
        self._shots.review(scene)
        for body in army:
            self._follow_pairing(scene, body, is_review)
            self._command(scene, body, is_scan)
        for tag, destination in destinations.items():
            scout = scene.find(tag)
            if scout and not scout.is_stunned:
                self._order(scout, AbilityId.MOVE, destination)
            else:
                self._mind(tag).order = None

    def _mind(self, tag: int) -> _Mind:
        return self._minds.get(tag) or self._minds.setdefault(tag, _Mind())

    def _release_all_but(self, tags: set[int]) -> None:
        for tag in self._minds.keys() - tags:
            mind = self._minds[tag]
            mind.cast = mind.threat = mind.pairing = mind.order = None

    def _give_up_on_dead_ends(self, scene: _Scene) -> None:
        """A scout that has stopped short, as before rocks, can get no nearer, so its cell counts as seen."""
        for tag, cell in self.scouting.claims.items():
            scout = scene.find(tag)
            if scout and scout.unit.is_idle and not scout.is_stunned and self._mind(tag).order:
                cell.seen_at = scene.loop

    def _find_abilities(self) -> dict[Ability, AbilityData]:
        """An ability of the catalog has several commands. The first casts it."""
        commands = sorted(self._bot.game_data.abilities.values(), key=lambda data: -data._proto.link_index)
        by_name = {data.link_name.upper(): data for data in commands}
        return {ability: data for ability in ABILITIES if (data := by_name.get(ability.game_id.upper()))}

    def _unknown_ids(self) -> Iterator[str]:
        data = self._bot.game_data
        units = {entry.game_id for type_id, entry in _ROSTER.items() if type_id in data.units}
        upgrades = {upgrade.name for upgrade in UpgradeId if upgrade.value in data.upgrades}
        yield from (f"unit {entry.game_id}" for entry in UNITS if entry.game_id not in units)
        yield from (f"ability {ability.game_id}" for ability in ABILITIES if ability not in self._commands)
        for upgrade in UPGRADES:
            if upgrade.game_id.upper() not in upgrades and not _LIVE_UPGRADE.fullmatch(upgrade.name):
                yield f"upgrade {upgrade.game_id}"

    # Decisions, made at each scan.

    def _scan(self, scene: _Scene, army: list[_Body]) -> None:
        self._shots.announce(scene)
        taken = self._claims(scene.loop)
        free = [body for body in army if not body.is_stunned]
        self._pair_up(scene, free)
        unpaired = [body for body in free if not self._mind(body.tag).pairing]
        self._cast_on_selves(scene, unpaired)
        self._choose_casts(scene, unpaired, taken)
        if KITING["distance"]:
            self._choose_threats(scene, free)
        locks = ((body.tag, self._choose_target(scene, body)) for body in army)
        self._locks = {tag: lock for tag, lock in locks if lock}

    def _choose_target(self, scene: _Scene, body: _Body) -> _Lock | None:
        role, old, last = self._mind(body.tag).role, self._locks.get(body.tag), None
        if old and (target := scene.find(old.body.tag)):
            # The unit may have been upgraded, or given another role.
            arms = ((weapon, rule) for rule in _attack_rules(body.kind, role) for weapon in rule.weapons)
            last = next((_Lock(target, weapon, rule) for weapon, rule in arms if weapon.base == old.weapon.base), None)
        return _scan(body, role, scene.targets, last)

    def _can_use(self, body: _Body, ability: Ability) -> bool:
        upkeep = _fixed(_exact(ability.upkeep) / (_SECOND if ability.channel else 1))
        return (
            ability in self._commands
            and self._mind(body.tag).ready_at.get(ability, 0) <= self._loop
            and body.energy >= _fixed(ability.energy) + upkeep
            and body.health > _fixed(ability.health)
            and (
                ability.channel > 0 or any(spell.until < self._loop for spell in self._spells.get(body.tag, [_Spell()]))
            )
        )

    def _cast_on_selves(self, scene: _Scene, bodies: list[_Body]) -> None:
        """Each casts the first ability whose ranges hold its last target or, if it is unarmed, the closest enemy."""
        healers = [body for body in scene.ours if "Healer" in body.kind.traits]
        heals = (ability for healer in healers for ability in healer.kind.abilities if ability.heal)
        prices = (_exact(heal.upkeep if heal.channel else heal.energy) / _exact(heal.heal) for heal in heals)
        self._energy_per_health = min([self._energy_per_health, *prices])
        eager = [body for body in scene.ours if self._is_eager(body)]
        for body in bodies:
            for ability in body.kind.abilities:
                if ability.target != "self" or not self._is_called_for(scene, body, ability):
                    continue
                if not ability.health or self._is_worth_a_stim(scene, body, healers, eager):
                    self._bot.do(UnitCommand(self._commands[ability].exact_id, body.unit))
                    self._mind(body.tag).ready_at[ability] = scene.loop + _ticks(ability.cooldown)
                    break

    def _is_called_for(self, scene: _Scene, body: _Body, ability: Ability) -> bool:
        if body.bears(ability) or not self._can_use(body, ability):
            return False
        # One that the game aims, as it does Charge, is left to autocast.
        if self._commands[ability]._proto.target not in _NEEDS_NO_TARGET:
            return False
        lock = self._locks.get(body.tag)
        enemy = scene.find(lock.body.tag if lock else None) if body.kind.weapons else body.closest(scene.targets.real)
        ranges = _steps(_fixed(ability.min_range)), _steps(_fixed(ability.range))
        return enemy is not None and ranges[0] <= body.gap(enemy) <= ranges[1]

    def _is_eager(self, body: _Body) -> bool:
        """Whether it is in combat, unstimmed, and healthy enough to stim if there is healing to spare."""
        stim = body.kind.stim
        return bool(stim and body.tag in self._locks and not body.bears(stim) and _is_above(body, "health_floor"))

    def _is_worth_a_stim(self, scene: _Scene, body: _Body, healers: list[_Body], eager: list[_Body]) -> bool:
        if not _is_above(body, "health_floor"):
            return False
        if not _is_above(body, "health_floor_without_healing"):
            # The healers' energy is counted down by the stims of the units before this one, in 1/128.
            price = self._energy_per_health if self._energy_per_health < math.inf else 0
            stims = (ally.kind.stim for ally in body.near(eager, _STIM_GAP) if ally.tag < body.tag)
            promised = sum(_fixed(_exact(stim.health) * price) >> 5 for stim in stims if stim)
            if sum(healer.energy >> 5 for healer in body.near(healers, _STIM_GAP)) <= promised:
                return False
        enemy_worth = sum(enemy.kind.worth for enemy in body.near(scene.targets.real, _STIM_GAP))
        return enemy_worth >= STIM["least_enemy_value"]

    def _claims(self, loop: int) -> set[tuple[str, int]]:
        """Each caster holds the target that it is casting on, or else that of its first spell."""
        self._spells = {tag: own for tag, own in self._spells.items() if any(spell.until >= loop for spell in own)}
        held = {tag: next(spell.claim for spell in own if spell.until >= loop) for tag, own in self._spells.items()}
        held.update(
            (tag, (mind.cast.ability.claim, mind.cast.target)) for tag, mind in self._minds.items() if mind.cast
        )
        return set(held.values())

    def _choose_casts(self, scene: _Scene, bodies: list[_Body], taken: set[tuple[str, int]]) -> None:
        picked = set()
        for body in bodies:
            mind = self._mind(body.tag)
            if mind.cast and mind.cast.is_committed:
                continue
            own = mind.cast and (mind.cast.ability, mind.cast.target)
            choice = self._best_cast(scene, body, taken)
            if choice != own:
                # Of those that pick the same target at one scan, the first has it.
                claim = choice and (choice[0].claim, choice[1])
                mind.cast = _Cast(*choice, body.energy) if choice and claim not in picked else None
                picked.add(claim)

    def _best_cast(self, scene: _Scene, body: _Body, taken: set[tuple[str, int]]) -> tuple[Ability, int] | None:
        """The first aimed ability that has a match, and its target's tag."""
        mind = self._mind(body.tag)
        for ability in body.kind.abilities:
            if ability.target == "self" or not self._can_use(body, ability):
                continue
            own = mind.cast.target if mind.cast and mind.cast.ability is ability else None
            allies = (ally for ally in scene.ours if ally.is_targetable and not ally.is_decoy and ally.tag != body.tag)
            free = (
                other
                for other in (scene.targets.real if ability.target == "enemy" else allies)
                if other.tag == own or not (other.bears(ability) or (ability.claim, other.tag) in taken)
            )
            best = _ability_rule(body.kind, mind.role.spawner, ability).best(body, free)
            if best and best.rank:
                return ability, best.body.tag
        return None

    def _pair_up(self, scene: _Scene, bodies: list[_Body]) -> None:
        """Orders the closest two that are ready to merge, if enough others would be left."""
        able = (body for body in bodies if body.kind.type.merges_into and not body.is_decoy)
        singles = [body for body in able if not ((mind := self._mind(body.tag)).pairing or mind.has_given_up_merging)]
        ready = [body for body in singles if body.energy < _fixed(MERGE["below_energy"])]
        pairs = [pair for pair in combinations(ready, 2) if len({body.kind.type.merges_into for body in pair}) == 1]
        if pairs and len(singles) >= MERGE["keep"] + 2:
            one, other = min(pairs, key=lambda pair: pair[0].distance_squared(pair[1]))
            for body, partner in ((one, other), (other, one)):
                mind = self._mind(body.tag)
                mind.pairing, mind.cast = _Pairing(partner.tag, scene.loop), None
            self._order_merge(one, other)

    def _choose_threats(self, scene: _Scene, bodies: list[_Body]) -> None:
        """Each notes the closest enemy that it outranges."""
        outranged = {
            kind: [enemy for enemy in scene.targets.real if kind.outranges(enemy.guise)]
            for kind in {body.kind for body in bodies}
        }
        for body in bodies:
            threat = body.closest(outranged[body.kind])
            self._mind(body.tag).threat = threat.tag if threat else None

    # Orders, given at each step.

    def _follow_cast(self, scene: _Scene, body: _Body) -> None:
        """Notes how a cast has ended, once the game no longer shows it as the unit's order."""
        mind = self._mind(body.tag)
        cast = mind.cast
        if cast is None or cast.ordered_at is None:
            return
        ability, command = cast.ability, self._commands[cast.ability]
        for order in body.raw.orders[:1]:
            if order.ability_id in (command.id.value, command.exact_id.value):
                cast.was_shown = True
                return
        has_paid = body.energy < cast.energy if ability.energy else cast.started_at is not None
        if has_paid:
            launch = min(
                scene.loop - 1, (scene.loop if cast.started_at is None else cast.started_at) + ability.cast_ticks
            )
            mind.ready_at[ability] = launch + _ticks(ability.cooldown)
            if not ability.channel:
                lasts = _flight(cast.gap, ability.missile_step) + (ability.pulses - 1) * _ticks(ability.period)
                places = self._spells.setdefault(body.tag, [_Spell(), _Spell()])
                places[places[0].until >= launch] = _Spell((ability.claim, cast.target), launch + lasts)
        elif not cast.was_shown and cast.target in scene.units:
            if scene.loop < cast.ordered_at + SCAN_PERIOD:
                return
            # The game has refused it, perhaps for want of research. Asking at every scan would keep the unit idle.
            mind.ready_at[ability] = scene.loop + _REFUSAL_PAUSE
        if cast.target in scene.units or (has_paid and not ability.channel):
            mind.cast = mind.order = None

    def _follow_pairing(self, scene: _Scene, body: _Body, may_repeat: bool) -> None:
        mind = self._mind(body.tag)
        if not mind.pairing:
            return
        partner, age = scene.find(mind.pairing.partner), scene.loop - mind.pairing.since
        mind.has_given_up_merging = age >= _MERGE_DEADLINE
        is_deserted = partner is None or partner.is_stunned or not self._mind(partner.tag).pairing
        if mind.has_given_up_merging or is_deserted or body.is_stunned:
            mind.pairing = None
        elif may_repeat and age and partner and body.tag < partner.tag and (body.unit.is_idle or partner.unit.is_idle):
            self._order_merge(body, partner)

    def _command(self, scene: _Scene, body: _Body, is_scan: bool) -> None:
        """In order: merge, cast, kite, attack, or go to the goal."""
        mind, lock = self._mind(body.tag), self._locks.get(body.tag)
        cast_target = scene.find(mind.cast.target) if mind.cast else None
        if not cast_target:
            mind.cast = None
        if body.is_stunned:
            mind.cast = mind.order = None
        elif mind.pairing:
            return
        elif mind.cast and cast_target:
            self._carry_cast_on(body, mind.cast, cast_target, is_scan)
        elif (threat := scene.find(mind.threat)) and (retreat := _retreat(body, threat)):
            self._order(body, AbilityId.MOVE, retreat, about=threat.tag, is_lost=body.unit.is_idle)
        elif lock and not lock.rule.profile.is_game_default:
            if target := scene.find(lock.body.tag):
                is_lost = is_scan and all(order.target_unit_tag != target.tag for order in body.raw.orders[:1])
                self._order(body, AbilityId.ATTACK, target.unit, is_lost=is_lost)
        elif mind.goal is not None and body.kind.speed:
            is_lost = is_scan and body.unit.is_idle and body.unit.distance_to(mind.goal) > _ARRIVAL
            self._order(body, AbilityId.ATTACK, mind.goal, is_lost=is_lost)
        elif mind.order and (body.unit.is_idle or self._order(body, AbilityId.STOP, None)):
            mind.order = None

    def _carry_cast_on(self, body: _Body, cast: _Cast, target: _Body, is_scan: bool) -> None:
        command, swing = self._commands[cast.ability], self._shots.swings.get(body.tag)
        cast.gap, is_walking = body.gap(target), cast.started_at is None
        if is_walking:
            cast.energy = body.energy
            if cast.gap <= _steps(_fixed(cast.ability.range)) and not (swing and swing.hits[-1] > self._loop):
                cast.started_at = self._loop
        aim = target.unit if command._proto.target in _NEEDS_A_UNIT else target.unit.position
        # A point is aimed afresh at each scan of the walk there, and once more on arrival.
        is_stale = isinstance(aim, Point2) and is_walking and (is_scan or cast.started_at is not None)
        is_lost = cast.ordered_at is None or is_stale
        if self._order(body, command.exact_id, aim, about=target.tag, is_lost=is_lost) and cast.ordered_at is None:
            cast.ordered_at = self._loop

    def _order_merge(self, one: _Body, other: _Body) -> None:
        """python-sc2 makes one command of two like orders in a row, as the game needs."""
        for body in (one, other):
            self._mind(body.tag).order = (AbilityId.MORPH_ARCHON, None)
            self._interrupt(body, AbilityId.MORPH_ARCHON, None)

    def _order(
        self,
        body: _Body,
        ability: AbilityId,
        target: Unit | Point2 | None,
        *,
        about: int | None = None,
        is_lost: bool = False,
    ) -> bool:
        """Gives an order, unless it is the unit's last and still stands. Returns whether it did."""
        mind, swing = self._mind(body.tag), self._shots.swings.get(body.tag)
        order = (ability, about or (target.tag if isinstance(target, Unit) else target))
        if order == mind.order and not is_lost:
            mind.awaited = None
            return False
        # An order would cancel an attack in progress. It waits for just one, since steps may miss every pause.
        if swing and mind.awaited in (None, swing):
            mind.awaited = swing
            return False
        mind.order, mind.awaited = order, None
        self._interrupt(body, ability, target)
        return True

    def _interrupt(self, body: _Body, ability: AbilityId, target: Unit | Point2 | None) -> None:
        self._shots.swings.pop(body.tag, None)
        self._bot.do(UnitCommand(ability, body.unit, target))


_NEEDS_A_UNIT = (data_pb2.AbilityData.Unit, data_pb2.AbilityData.PointOrUnit)
_NEEDS_NO_TARGET = (data_pb2.AbilityData.Target.Value("None"), data_pb2.AbilityData.PointOrNone)


def _is_above(body: _Body, floor: str) -> bool:
    return body.health > body.kind.health * _fixed(_exact(STIM[floor]) / 100) // _ONE


def _retreat(body: _Body, threat: _Body) -> Point2 | None:
    """While a unit reloads and a threat is near: a point straight away from it, a little past where it can get."""
    cooldown, gap = body.raw.weapon_cooldown, _steps(_fixed(KITING["distance"]))
    if cooldown > 0 and body.can_walk and body.distance_squared(threat) and body.is_within(threat, gap):
        return body.unit.position.towards(threat.unit.position, -(1 + body.kind.speed / _ONE * cooldown / _SECOND))
    return None
