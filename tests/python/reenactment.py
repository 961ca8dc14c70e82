"""Shows a bot the episodes of `reports/examples/scenes.rs`, as the game would show them."""

from collections import Counter

import numpy as np
from hand_built_game import Game, fill
from s2clientprotocol import data_pb2 as data
from s2clientprotocol import raw_pb2 as raw
from s2clientprotocol import sc2api_pb2 as api
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId
from sc2.position import Point2

# By the roster's name: the catalog's, the command, what that is aimed at, and the buff.
ABILITIES = {
    "Stimpack": ("Stimpack", AbilityId.EFFECT_STIM_MARINE, "None", BuffId.STIMPACK),
    "MarauderStimpack": ("StimpackMarauder", AbilityId.EFFECT_STIM_MARAUDER, "None", BuffId.STIMPACKMARAUDER),
    "Charge": ("Charge", AbilityId.EFFECT_CHARGE, "Unit", BuffId.CHARGING),
    "MedivacHeal": ("MedivacHeal", AbilityId.MEDIVACHEAL_HEAL, "Unit", None),
    "MedicHeal": ("heal", AbilityId.HEAL_MEDICHEAL, "Unit", None),
    "Transfusion": ("Transfusion", AbilityId.TRANSFUSION_TRANSFUSION, "Unit", None),
    "FungalGrowth": ("FungalGrowth", AbilityId.FUNGALGROWTH_FUNGALGROWTH, "Point", BuffId.FUNGALGROWTH),
    "PsionicStorm": ("PsiStorm", AbilityId.PSISTORM_PSISTORM, "Point", BuffId.PSISTORM),
    "EMP": ("EMP", AbilityId.EMP_EMP, "Point", None),
    "Snipe": ("ChannelSnipe", AbilityId.EFFECT_GHOSTSNIPE, "Unit", None),
    "Feedback": ("Feedback", AbilityId.FEEDBACK_FEEDBACK, "Unit", None),
    "GravitonBeam": ("GravitonBeam", AbilityId.GRAVITONBEAM_GRAVITONBEAM, "Unit", BuffId.GRAVITONBEAM),
}
COMMANDS = {name: command for name, (_, command, _, _) in ABILITIES.items()}
UPGRADES = {
    "Stimpack": UpgradeId.STIMPACK,
    "CombatShield": UpgradeId.SHIELDWALL,
    "MetabolicBoost": UpgradeId.ZERGLINGMOVEMENTSPEED,
    "AdrenalGlands": UpgradeId.ZERGLINGATTACKSPEED,
    "GroovedSpines": UpgradeId.EVOLVEGROOVEDSPINES,
    "InfernalPreigniter": UpgradeId.HIGHCAPACITYBARRELS,
}
BASES = {"Nexus": Race.Protoss, "CommandCenter": Race.Terran, "Hatchery": Race.Zerg}
LEVELS = {"Attack": "attack_upgrade_level", "Armor": "armor_upgrade_level", "Shields": "shield_upgrade_level"}


def game_data(module):
    """Without any weapons, since the real data lacks some."""
    types = api.ResponseData()
    for unit in module.UNITS:
        type_id = UnitTypeId[unit.game_id.upper()].value
        types.units.add(unit_id=type_id, name=unit.game_id, available=True, attributes=unit.attributes)
    for name, command, target, _ in ABILITIES.values():
        types.abilities.add(ability_id=command.value, link_name=name, target=target)
    types.abilities.add(ability_id=AbilityId.CHANNELSNIPE_CANCEL.value, link_name="ChannelSnipe", link_index=1)
    for command in (AbilityId.ATTACK, AbilityId.MOVE, AbilityId.STOP, AbilityId.MORPH_ARCHON):
        types.abilities.add(ability_id=command.value, target=data.AbilityData.PointOrUnit)
    for upgrade in UpgradeId:
        types.upgrades.add(upgrade_id=upgrade.value)
    return types


def key(unit_id):
    return unit_id and (unit_id["side"], unit_id["unit"])


class Reenactment:
    """A controller in a game that follows the recording, whatever it orders."""

    def __init__(self, module, stats, episode, *, shows_enemy_attacks=False):
        self._stats, self._shows_enemy_attacks, self._terrain = stats, shows_enemy_attacks, episode["terrain"]
        self.tags, self.states, self.orders, self._lives = {}, {}, {}, Counter()
        self._last_targets, self._snapshots, self._first_tag = {}, {}, 0
        if self._terrain:
            self._game = self._mission_game(module, episode)
        else:
            self._game = Game(game_data(module), np.ones(episode["size"][::-1], np.uint8))
        self.bot = self._game.show()
        self.controller = module.Controller(self.bot)
        self.begin(episode)

    def _mission_game(self, module, episode):
        ground = np.array([[cell == "." for cell in row] for row in self._terrain["rows"][::-1]], np.uint8)
        starts, home = [start["at"] for start in self._terrain["starts"]], episode["frames"][0]["units"][0]["at"]
        others = [start for start in starts if start != home]
        enemies = {member["name"] for member in episode["units"] if member["id"]["side"] == "theirs"}
        race = next(race for base, race in BASES.items() if base in enemies)
        game = Game(game_data(module), ground, enemy_starts=others, races=(Race.Zerg, race))
        towns = starts + [start["natural"] for start in self._terrain["starts"]] + self._terrain["expansions"]
        game.bot.game_info.player_start_location = Point2(home)
        game.bot._expansion_positions_list = list(map(Point2, towns))
        # The simulation looks at a point, so each cell of the map stands for its middle or its town.
        self._points = np.mgrid[: len(ground), : len(ground[0])] + 0.5
        for x, y in towns:
            self._points[:, int(y), int(x)] = y, x
        return game

    def begin(self, episode):
        """Any units of the last episode die."""
        self._game.world.event.dead_units.extend(self.tags.values())
        self._first_tag += 1 << 20
        self.tags, self.states, self.orders, self._last_targets = {}, {}, {}, {}
        self._lives.clear()
        self.members = {key(member["id"]): member for member in episode["units"]}
        self._upgrades = {side: episode["upgrades"].get(side, []) for side in ("ours", "theirs")}
        self._levels = {
            side: {LEVELS[name[:-1]]: int(name[-1]) for name in names if name[:-1] in LEVELS}
            for side, names in self._upgrades.items()
        }
        self.controller.enemy_upgrades = {UPGRADES[name] for name in self._upgrades["theirs"] if name in UPGRADES}

    def stats(self, unit):
        return self._stats[self.members[unit]["stats"]]

    def tag(self, unit_id):
        return self.tags.get(key(unit_id))

    def show(self, frame, loop):
        world = self._game.world
        self.states = {key(state["id"]): state for state in frame["units"]}
        for unit in self.tags.keys() - self.states.keys():
            tag = self.tags.pop(unit)
            if unit[0] == "ours" or not self._terrain or self.bot.all_enemy_units.find_by_tag(tag):
                world.event.dead_units.append(tag)
        for side, number in self.states.keys() - self.tags.keys():
            # Tags are in the simulation's order, and one that is born in another's place has a new one.
            self._lives[side, number] += 1
            self.tags[side, number] = (
                self._first_tag + ((side == "theirs") << 18 | number << 8) + self._lives[side, number]
            )
        world.player.upgrade_ids.extend(UPGRADES[name].value for name in self._upgrades["ours"] if name in UPGRADES)
        # The game lists units in no particular order.
        for unit in reversed(self.states):
            self._place(unit, self.states[unit])
        if self._terrain and frame["briefing"]:
            self._light_up()
        self._last_targets = {unit: self.tag(state.get("target")) for unit, state in self.states.items()}
        self._game.show(loop)

    def step(self):
        """Returns the commands that it gives."""
        ours = self.bot.all_own_units
        units = {tag: unit for unit, tag in self.tags.items()}
        for unit in ours:
            self.controller.assign([unit], spawner=self.members[units[unit.tag]]["spawner"])
        self.controller.step(ours, may_scout=ours if self._terrain else ())
        stims = (COMMANDS["Stimpack"], COMMANDS["MarauderStimpack"])
        self.orders.update((command.unit.tag, command) for command in self.bot.actions if command.ability not in stims)
        return self.bot.actions

    def _place(self, unit, state):
        stats, tag, is_ours = self.stats(unit), self.tags[unit], unit[0] == "ours"
        alliance, type_id = raw.Self if is_ours else raw.Enemy, UnitTypeId[stats["game_id"].upper()]
        fields = {"tag": tag, "radius": stats["radius"], "is_flying": stats["flying"]}
        is_hidden = state.get("is_hidden") and not is_ours
        if is_hidden and self._terrain:
            if unit in self._snapshots:
                self._game.place(type_id, alliance, *state["at"], tag=tag + 128, display_type=raw.Snapshot)
            return
        if is_hidden and not self._shows_enemy_attacks:
            self._game.place(type_id, alliance, *state["at"], **fields, display_type=raw.Hidden, cloak=raw.Cloaked)
            return
        shown = self._game.place(type_id, alliance, *state["at"], **fields, **self._levels[unit[0]])
        shown.health, shown.shield, shown.energy = (pool / 4096 for pool in state["pools"])
        shown.health_max, shown.shield_max, shown.energy_max = stats["health"], stats["shields"], stats["energy"]["max"]
        if stats["cloaked"]:
            shown.cloak = raw.CloakedAllied if is_ours else raw.Cloaked if is_hidden else raw.CloakedDetected
        if "Structure" in stats["attributes"]:
            self._snapshots[unit] = tag
        shown.buff_ids.extend(ABILITIES[name][3].value for name in state.get("bears", ()))
        if state.get("is_lifted"):
            shown.buff_ids.append(BuffId.GRAVITONBEAM.value)
        elif state.get("is_stunned"):
            shown.build_progress = 0.5
        if is_ours or self._shows_enemy_attacks:
            shown.weapon_cooldown = state["cooldown"]
            shown.engaged_target_tag = self.tag(state.get("victim")) or self._last_targets.get(unit) or 0
        if tag in self.orders:
            self._carry_on(shown, self.orders[tag], state)

    def _carry_on(self, shown, command, state):
        """An order stands until the recording says that it is done."""
        target = getattr(command.target, "tag", None)
        if command.ability in COMMANDS.values():
            stands = "cast" in state and COMMANDS[state["cast"]["ability"]] == command.ability
        else:
            stands = {AbilityId.STOP: False, AbilityId.MORPH_ARCHON: "partner" in state}.get(command.ability, True)
        if stands and not state.get("is_stunned") and target in (None, *self.tags.values()):
            shown.orders.add(ability_id=command.ability.value, target_unit_tag=target)
        else:
            del self.orders[shown.tag]

    def _light_up(self):
        visibility = np.zeros(self._points.shape[1:], np.uint8)
        for unit, state in self.states.items():
            if unit[0] == "ours":
                (x, y), sight = state["at"], self.stats(unit)["sight"]
                near = tuple(slice(max(int(at - sight) - 1, 0), int(at + sight) + 2) for at in (y, x))
                rows, columns = self._points[:, near[0], near[1]]
                visibility[near][(rows - y) ** 2 + (columns - x) ** 2 <= sight**2] = 2
        fill(self._game.world.map_state.visibility, visibility, 8)
