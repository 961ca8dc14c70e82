"""The exported module makes the CPU reference's choices, on real python-sc2 objects."""

import json
import math
import subprocess
from collections import Counter

import pytest
from conftest import BINARY
from hand_built_game import load_module
from reenactment import COMMANDS, Reenactment, key
from sc2.ids.ability_id import AbilityId
from sc2.position import Point2


@pytest.fixture(scope="module")
def module(scenes, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "scenes_presets.py"
    subprocess.run([BINARY, "export", scenes / "python.toml", "--format", "python", "--out", path], check=True)
    return load_module(path)


@pytest.fixture(scope="module")
def stats(scenes):
    return json.loads((scenes / "stats.json").read_text())


@pytest.fixture
def episodes(scenes):
    def read(kind):
        with open(scenes / "python.jsonl") as lines:
            yield from (json.loads(line) for line in lines if line.startswith(f'{{"kind":"{kind}"'))

    return read


def ours(play):
    return {unit: state for unit, state in play.states.items() if unit[0] == "ours"}


def profiles(module, member, slot=None):
    """Those of a unit's entry, or that of one slot."""
    slots = module.DEFAULTS.get(member["spawner"]) or module.DEFAULTS.get(member["name"], {})
    return [module.PRESETS[preset] for name, preset in slots.items() if slot in (None, name)]


def casts_after_scan(play):
    """Without those that the simulation drops a tick later, because an earlier ally has picked the same."""
    casts, claims = {}, set()
    for unit, state in ours(play).items():
        cast = state["after_scan"].get("cast")
        if cast and "partner" not in state["after_scan"]:
            claim = ("Heal" if cast["ability"].endswith("Heal") else cast["ability"], key(cast["target"]))
            if claim not in claims or cast == state.get("cast"):
                casts[unit] = cast
            claims.add(claim)
    return casts


def is_aimed_at(play, command, unit_id):
    if isinstance(command.target, Point2):
        return command.target == Point2(play.states[key(unit_id)]["at"])
    return command.target.tag == play.tag(unit_id)


def features(module, profile):
    """All that a profile has of the vocabulary."""
    end, _, picked = profile.pick.partition(" ")
    yield from [("sort", profile.sort), ("radius", profile.scan_radius[0]), ("end", end), ("picked", picked)]
    for validator in profile.validators:
        yield "validator", type(validator).__name__
        match getattr(validator, "validator", validator):
            case module.Value(property=name, operator=operator, operand=operand, percent=percent):
                yield from [("property", name), ("operator", operator), ("form", (isinstance(operand, str), percent))]
            case module.Trait(name=name):
                yield "trait", name


def test_each_scene_has_the_references_attack_and_ability_targets(module, stats, episodes):
    play, counts, used = None, Counter(), set()
    for number, episode in enumerate(episodes("scene")):
        # One game holds them all, one after another.
        play = play or Reenactment(module, stats, episode)
        play.begin(episode)
        play.show(episode["frames"][0], loop=number * module.SCAN_PERIOD)
        play.step()
        casts, enemies = casts_after_scan(play), play.bot.all_enemy_units
        for unit, state in ours(play).items():
            tag, expected = play.tags[unit], play.tag(state.get("target"))
            options = {"spawner": play.members[unit]["spawner"], "enemy_upgrades": play.controller.enemy_upgrades}
            picked = module.pick_target(play.bot.all_own_units.by_tag(tag), iter(enemies), **options)
            assert (picked and picked.tag, play.controller.targets.get(tag)) == (expected, expected), (number, unit)
            counts["attack picks"] += 1
            command = play.orders.get(tag)
            if "partner" in state["after_scan"]:
                assert command.ability == AbilityId.MORPH_ARCHON, (number, unit)
                counts["merges"] += 1
            elif unit in casts:
                assert command.ability == COMMANDS[casts[unit]["ability"]], (number, unit)
                assert is_aimed_at(play, command, casts[unit]["target"]), (number, unit)
                counts[casts[unit]["ability"]] += 1
            else:
                order = command and (command.ability, command.target.tag)
                assert order == (expected and (AbilityId.ATTACK, expected)), (number, unit)
        for pick in episode["frames"][0]["picks"]:
            counts[pick["reason"]] += 1
            counts["ability picks"] += pick["slot"] in COMMANDS
            if len(pick["candidates"]) > 1 and pick["target"]:
                used.update(profiles(module, play.members["ours", pick["unit"]], pick["slot"]))
    print(counts)

    assert number + 1 == 10_000
    aimed = {ability.name for ability in module.ABILITIES if ability.target != "self"}
    assert set(counts) >= {*aimed, "merges", "best_match", "no_match", "acquired", "other_weapon", "held", "not_ready"}
    variety = Counter(kind for kind, _ in {feature for profile in used for feature in features(module, profile)})
    # What is picked is any property, Threat, or nothing.
    assert variety == Counter(
        validator=5, property=18, operator=6, form=4, trait=10, sort=4, radius=3, end=3, picked=18 + 2
    )


def reads_hits_on_our_side(module, member):
    """The game shows no enemy's attack, so a bot cannot know its own units' Expected Vitality."""
    allied = [ability.name for ability in module.ABILITIES if ability.target == "ally"]
    on_allies = [profile for name in allied for profile in profiles(module, member, name)]
    return "operand='Expected Vitality'" in repr(profiles(module, member)) or "Expected Vitality" in repr(on_allies)


def threat_to_kite(module, play, unit, activity):
    threat = key(activity.get("threat"))
    if threat in play.states and activity["cooldown"] and play.stats(unit)["speed"]:
        distance = math.dist(play.states[unit]["at"], play.states[threat]["at"])
        reach = play.stats(unit)["radius"] + module.KITING["distance"] + play.stats(threat)["radius"]
        return threat if 0 < distance <= round(reach * 256) / 256 else None
    return None


def comparisons(module, play, frame, commands, dropped):
    """Yields each unit, what is compared, and whether the controller has it right."""
    is_scan = frame["picks"] is not None
    if is_scan:
        casts = casts_after_scan(play)
        dropped.clear()
        dropped.update(unit for unit in ours(play) if unit not in casts)
    for unit, state in ours(play).items():
        tag, activity = play.tags[unit], state.get("after_scan", state)
        if is_scan:
            yield unit, "target", play.controller.targets.get(tag) == play.tag(state.get("target"))
            stims = [one.ability for one in commands if one.unit.tag == tag and "STIM" in one.ability.name]
            if "urge" in activity or stims:
                yield unit, "stim", stims == [COMMANDS.get(activity.get("urge"))]
        order, cast = play.orders.get(tag), None if unit in dropped else activity.get("cast")
        if state.get("is_stunned") or ("victim" in state and "partner" not in activity):
            continue
        if key(activity.get("partner")) in play.states:
            yield unit, "merge", order and order.ability == AbilityId.MORPH_ARCHON
        elif cast and key(cast["target"]) in play.states:
            is_right = order and order.ability == COMMANDS[cast["ability"]]
            is_old_point = is_right and isinstance(order.target, Point2) and order not in commands
            yield unit, "cast", is_right and (is_old_point or is_aimed_at(play, order, cast["target"]))
        elif threat := threat_to_kite(module, play, unit, activity):
            is_right = order and order.ability == AbilityId.MOVE
            if is_right and order in commands:
                here, there = Point2(state["at"]), Point2(play.states[threat]["at"])
                is_right = math.isclose(
                    order.target.distance_to(there), order.target.distance_to(here) + here.distance_to(there)
                )
            yield unit, "kite", is_right
        elif "target" in state:
            yield (
                unit,
                "attack",
                order and order.ability == AbilityId.ATTACK and is_aimed_at(play, order, state["target"]),
            )
        elif is_scan:
            yield unit, "rest", order is None or order.ability == AbilityId.STOP


def follow(module, play, episode):
    """Returns how often each thing was compared, and the mistakes."""
    counts, mistakes, dropped = Counter(), [], set()
    for frame in episode["frames"]:
        play.show(frame, loop=frame["tick"])
        attacks = {tag: order.target for tag, order in play.orders.items() if order.ability == AbilityId.ATTACK}
        commands = play.step()
        for command in commands:
            if command.ability == AbilityId.ATTACK and attacks.get(command.unit.tag) == command.target:
                mistakes.append((frame["tick"], None, "a repeated order"))
        for unit, what, is_right in comparisons(module, play, frame, commands, dropped):
            counts[what] += 1
            if not is_right:
                mistakes.append((frame["tick"], unit, what))
        counts["scans"] += frame["picks"] is not None
        for pick in frame["picks"] or ():
            if pick["reason"] == "kept" and pick["slot"] not in COMMANDS:
                counts.update(
                    one.retarget for one in profiles(module, play.members["ours", pick["unit"]], pick["slot"])
                )
    return counts, mistakes


def test_the_controller_follows_the_recorded_fights(module, stats, episodes):
    counts = Counter()
    for number, episode in enumerate(episodes("fight")):
        play = Reenactment(module, stats, episode)
        compared, mistakes = follow(module, play, episode)
        counts += compared
        if mistakes:
            # The only excuse is what the game does not show, so showing that must mend them all.
            _, first, _ = mistakes[0]
            assert first and reads_hits_on_our_side(module, play.members[first]), (number, mistakes)
            seeing = Reenactment(module, stats, episode, shows_enemy_attacks=True)
            assert follow(module, seeing, episode)[1] == [], number
            counts.update(f"excused {what}" for _, _, what in mistakes)
    print(counts)
    assert set(counts) >= {"target", "stim", "merge", "cast", "kite", "attack", "rest", "outranked", "dead"}


def appeal(module, scout, cell):
    x, y = (abs(to - at) for at, to in zip(scout["at"], cell["at"], strict=True))
    return cell["heat"] - module.WEIGHTS["travel"] * ((x + y + max(x, y)) // 2)


def test_the_controller_scouts_as_the_briefings_say(module, stats, episodes):
    counts, levels, states = Counter(), set(), set()
    for number, episode in enumerate(episodes("mission")):
        play = Reenactment(module, stats, episode)
        controller, scouting = play.controller, play.controller.scouting
        cells = {tuple(cell.position): cell for cell in scouting.cells}
        for frame in episode["frames"]:
            play.show(frame, loop=frame["tick"])
            commands = play.step()
            briefing, place = frame["briefing"], (number, frame["tick"])
            if not briefing:
                continue
            expected = {one["category"].replace(" ", ""): one["level"].upper() for one in briefing["threats"]}
            assert {category: level.name for category, level in controller.threat_levels.items()} == expected, place
            towns = {
                tuple(town["at"]): (town["state"], {bar["scouts"] for bar in town["barred"]})
                for town in briefing["towns"]
            }
            assert {tuple(town.position): (town.state, town.barred) for town in scouting.towns} == towns, place
            heat = {tuple(cell["at"]): cell["heat"] for cell in frame["heatmap"]}
            assert {tuple(point): value for point, value in controller.heat.items()} == heat, place
            assert sorted(map(list, scouting.buildings.values())) == sorted(
                one["at"] for one in briefing["buildings"]
            ), place

            scouts = {play.tags["ours", scout["unit"]]: scout for scout in briefing["scouts"]}
            assert controller.scouts == set(scouts), place
            for command in commands:
                if command.unit.tag in scouting.claims:
                    assert (command.ability, command.target) == (
                        AbilityId.MOVE,
                        scouting.claims[command.unit.tag].position,
                    )
            for tag, scout in scouts.items():
                claim = scouting.claims.get(tag)
                counts["claims"] += 1
                assert bool(claim) == bool(scout["claim"]), place
                if claim and list(claim.position) != scout["claim"]["at"]:
                    own = {"at": claim.position, "heat": claim.heat}
                    assert appeal(module, scout, own) == appeal(module, scout, scout["claim"]), place
                    # The later scouts chose among other cells than the reference's did.
                    counts["ties"] += 1
                    break
            scouting.claims = {
                tag: cells[tuple(scout["claim"]["at"])] for tag, scout in scouts.items() if scout["claim"]
            }

            counts["reviews"] += 1
            counts["barred towns"] += sum(bool(barred) for _, barred in towns.values())
            counts["sacrifices"] += sum(scout["is_sacrifice"] for scout in scouts.values())
            levels.update(expected.values())
            states.update(state for state, _ in towns.values())
    print(counts, levels)
    assert counts["barred towns"] and counts["sacrifices"] and len(states) == 4
    assert levels == {level.name for level in module.Level} - {"NEVER"}
