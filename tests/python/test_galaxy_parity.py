"""The Galaxy export against the CPU reference, on random scenes and scan after scan through recorded fights.

The mock game shows each recorded tick to the script. The script's picks are read from the orders that it gives.
"""

import itertools
import json
import math
import re
from collections import Counter, defaultdict

from galaxy_game import CAST, PREP, SCAN_PERIOD, Game, abilities_of, build, export, roster_entry

PLAYERS = {"ours": 1, "theirs": 2}
GOAL = (31, 16)
CAST_SLOP = 1
RANKS = {
    "distance": lambda passed, count: bool(passed),
    "hunter": lambda passed, count: count - min(passed, default=count),
    "majority": lambda passed, count: len(passed),
    "linear": lambda passed, count: min(set(range(count + 1)) - passed),
}


def key(unit_id):
    return unit_id and (unit_id["side"], unit_id["unit"])


class Reenactment:
    """Plays episodes to one running script, as a long game would, and compares its picks with the reference's."""

    def __init__(self, game, stats):
        self.game, self.stats = game, stats
        self.kinds, self.spawners, self.ability_ids = {}, {}, {}
        self.births = itertools.count(1)
        self.counts, self.mismatches = Counter(), []
        self.members, self.tags, self.cast_starts = {}, {}, {}

    def play(self, episode):
        self.members = {key(member["id"]): member for member in episode["units"]}
        self.counts[episode["kind"]] += 1
        frames = [{key(state["id"]): state for state in frame["units"]} for frame in episode["frames"]]
        for frame, states, next_states in zip(episode["frames"], frames, [*frames[1:], {}], strict=True):
            self.show(states)
            if frame["picks"] is None:
                self.game.play(1)
            else:
                self.scan(episode["kind"], frame, states)
            for unit in states.keys() & next_states.keys():
                self.announce_attack(unit, states[unit], next_states[unit])
            for unit in states:
                self.announce_cast(unit, frame["tick"], states, next_states)
        self.show({})
        self.game.play(-len(frames) % SCAN_PERIOD)

    def show(self, states):
        newcomers = [unit for unit in states if unit not in self.tags]
        for unit in self.tags.keys() - states.keys():
            self.game.tell("kill", self.tags.pop(unit))
            self.cast_starts.pop(unit, None)
        for unit in newcomers:
            self.spawn(unit)
        for unit, state in states.items():
            ready, bears = ([self.ability_ids[name] for name in state.get(part, [])] for part in ("ready", "bears"))
            flags = {flag: state[flag] for flag in ("is_stunned", "is_hidden", "is_lifted") if flag in state}
            self.game.set_state(self.tags[unit], state["at"], state["pools"], ready, bears, **flags)
        for unit in newcomers:
            if unit[0] == "ours":
                self.game.report(self.spawner(self.members[unit]), self.tags[unit], GOAL)

    def define(self, member):
        stats = self.stats[member["stats"]]
        ids = {name: ability["game_id"] for name, ability in abilities_of(member["name"]).items()}
        # Weapons without upgrades get another id, so that the script's tables are tested as well as its live values.
        if stats.get("weapons") and stats["weapons"] == roster_entry(member["name"])["weapons"]:
            stats = stats | {"weapons": [weapon | {"game_id": "Other", "damage": 0} for weapon in stats["weapons"]]}
            self.counts["types with weapons from the tables"] += 1
        self.ability_ids |= ids
        self.kinds[member["stats"]] = self.game.define(stats, ids.values())

    def spawn(self, unit):
        member, (side, place) = self.members[unit], unit
        if member["stats"] not in self.kinds:
            self.define(member)
        # As in the game, a tag is a place and a serial number. So the earlier unit has the lower tag.
        self.tags[unit] = (PLAYERS[side] * 128 + place) << 18 | next(self.births)
        self.game.tell("spawn", self.tags[unit], PLAYERS[side], self.kinds[member["stats"]])

    def spawner(self, member):
        name = member["spawner"]
        if name and name not in self.spawners:
            self.spawners[name] = self.game.register(PLAYERS["ours"], name, self.stats[member["stats"]]["game_id"])
        return self.spawners.get(name, 0)

    def announce_attack(self, unit, state, next_state):
        is_ready = state["cooldown"] == 0 and ("victim" not in state or next_state["cooldown"] > 0)
        if is_ready and key(next_state.get("victim")) in self.tags:
            self.game.tell("attack", self.tags[unit], self.tags[key(next_state["victim"])])

    def announce_cast(self, unit, tick, states, next_states):
        """A cast begins once it is in range and the caster's attack is over, and takes effect after its wind-up."""
        state = states[unit]
        cast = state.get("after_scan", state).get("cast")
        if "cast" in state and cast != state["cast"]:
            self.cast_starts.pop(unit, None)
        if unit[0] != "ours" or not cast:
            return
        tag, target, next_state = self.tags[unit], key(cast["target"]), next_states.get(unit, {})
        ability = abilities_of(self.members[unit]["name"])[cast["ability"]]
        if target in states and "is_stunned" not in state and "victim" not in next_state:
            gap = self.gap(unit, target, states)
            if unit not in self.cast_starts and gap <= ability["range"]:
                self.cast_starts[unit] = tick
                self.game.tell("stage", tag, ability["game_id"], PREP)
        if self.cast_starts.get(unit) == tick - max(1, round(ability["cast_time"] * 16)) and target in states:
            can_cast = cast["ability"] in state.get("ready", []) and "is_stunned" not in state
            if can_cast and self.gap(unit, target, states) <= ability["range"] + CAST_SLOP:
                self.game.tell("stage", tag, ability["game_id"], CAST)
        if "cast" not in next_state:
            self.cast_starts.pop(unit, None)
            self.game.tell("end order", tag, ability["game_id"])

    def gap(self, one, other, states):
        radii = (round(self.stats[self.members[unit]["stats"]]["radius"] * 256) / 256 for unit in (one, other))
        return math.dist(states[one]["at"], states[other]["at"]) - sum(radii)

    def scan(self, kind, frame, states):
        self.counts[kind, "scans"] += 1
        self.game.play(1)
        orders = {unit: self.game.orders(self.tags[unit]) for unit in states if unit[0] == "ours"}
        living = {tag: unit for unit, tag in self.tags.items()}
        new_claims = set()
        for pick in frame["picks"]:
            unit, target, slot = ("ours", pick["unit"]), key(pick["target"]), pick["slot"]
            state = states[unit]
            goes_on = "cast" in state and state["cast"] == state["after_scan"].get("cast")
            if slot == "attack":
                # An order would break the cast, so the script keeps its pick to itself until that is over.
                if goes_on and self.stats[self.members[unit]["stats"]].get("weapons"):
                    self.counts[kind, "attack picks not shown during a cast"] += 1
                    continue
            elif target and not goes_on:
                # The reference drops the later of two such casts in the next tick. The script never orders it.
                claim = "heal" if slot.endswith("Heal") else slot, target
                if claim in new_claims:
                    self.counts[kind, "second casts on one target"] += 1
                    target = None
                new_claims.add(claim)
            self.counts[kind, "attack picks" if slot == "attack" else "ability picks"] += 1
            aimed = (order.target for order in orders[unit] if order.ability == self.ability_ids.get(slot, slot))
            # A cast can outlast its target by a tick. On both sides that counts as no pick.
            picked = next((living[tag] for tag in aimed if tag in living), None)
            if picked != (target if target in states else None):
                self.mismatches.append((kind, self.counts[kind], frame["tick"], pick, picked))


def leaders(sort, passes, count):
    """The places of the candidates of the top rank, given the validators that each has passed out of `count`."""
    ranks = [RANKS[sort](passed, count) for passed in passes]
    return [place for place, rank in enumerate(ranks) if rank == max(ranks)]


def deciders(profile, pick, states):
    """The parts of a profile that a pick hangs on, by the reference's own account of it."""
    sort, count = profile["sort"], len(profile["validators"])
    passes = [set(passed) for _, passed in pick["candidates"]]
    if pick["slot"] == "attack" and pick["reason"] == "kept":
        yield "retarget", profile["retarget"]
    if pick["slot"] == "attack" and pick["reason"] == "acquired":
        yield "from", profile["scan_radius"]["from"]
    if pick["reason"] not in ("best_match", "no_match"):
        return
    caster = states["ours", pick["unit"]]
    distances = [math.dist(caster["at"], states[key(other)]["at"]) for other, _ in pick["candidates"]]
    if profile["pick"] == "closest":
        for other in RANKS:
            if min(leaders(other, passes, count), key=distances.__getitem__) != 0:
                yield "sort", (sort, other)
    for index, validator in enumerate(profile["validators"]):
        is_divisive = len({index in passed for passed in passes}) == 2
        if is_divisive and 0 not in leaders(sort, [passed ^ {index} for passed in passes], count):
            yield from validator.items()
    winner, *others = (distances[place] for place in leaders(sort, passes, count))
    if others and (profile["pick"] == "closest" or winner > min(others)):
        yield from (("pick", word) for word in profile["pick"].split(" ", 1))
    if profile["pick"] == "closest" and winner in others:
        yield "pick", "the earlier unit"
    if pick["slot"] == "attack" and key(caster.get("victim")) in states and caster["victim"] != pick["target"]:
        yield "retarget", profile["retarget"]


def episodes(scenes):
    with open(scenes / "galaxy.jsonl", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def test_the_script_picks_as_the_reference_does(scenes, tmp_path):
    stats = json.loads((scenes / "stats.json").read_text(encoding="utf-8"))
    with Game(build(export(scenes / "galaxy.toml"), tmp_path)) as game:
        reenactment = Reenactment(game, stats)
        for episode in episodes(scenes):
            reenactment.play(episode)
        assert game.ask("messages") == []
    counts = reenactment.counts
    print(counts)
    assert reenactment.mismatches == []
    assert (counts["scene"], counts["fight"]) == (10_000, 30)
    assert counts["types with weapons from the tables"] > 100
    assert counts["fight", "attack picks not shown during a cast"] < counts["fight", "attack picks"] / 50


def test_every_part_of_a_profile_decides_some_of_those_picks(scenes, tmp_path):
    export(scenes / "galaxy.toml", "--out", tmp_path / "menu.json", to="json")
    menu, schema = (json.loads((tmp_path / name).read_bytes()) for name in ("menu.json", "menu.schema.json"))
    presets = {preset["name"]: preset for preset in menu["presets"]}
    profiles = {
        (given.get("spawner") or given.get("unit"), given["slot"]): presets[given["preset"]]
        for given in menu["defaults"]
    }
    decisive = defaultdict(set)
    for episode in episodes(scenes):
        entries = {key(member["id"]): member["spawner"] or member["name"] for member in episode["units"]}
        for frame in filter(lambda frame: frame["picks"], episode["frames"]):
            states = {key(state["id"]): state for state in frame["units"]}
            for pick in frame["picks"]:
                if profile := profiles.get((entries["ours", pick["unit"]], pick["slot"])):
                    for part, value in deciders(profile, pick, states):
                        decisive[part].add(value)

    def words(part):
        return set(json.loads(re.search(rf'"{part}": {{[^{{}}]*"enum": (\[.*?])', json.dumps(schema))[1]))

    for part in ("property", "operator", "trait", "retarget", "from"):
        assert decisive[part] == words(part)
    assert decisive["type"] == {"value", "caster", "attribute", "unit", "trait"}
    assert decisive["negated"] == decisive["percent"] == {False, True}
    assert decisive["sort"] == set(itertools.permutations(words("sort"), 2))
    assert decisive["pick"] == words("property") | {"Threat", "closest", "lowest", "highest", "the earlier unit"}
