"""Compiles a Galaxy export as C++ against the mock in tests/galaxy, and plays the game around it."""

import functools
import itertools
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from conftest import BINARY, ROOT
from galaxy_lint import declared_in, lint

RUNTIME = ROOT / "reports/exports/ControlSystem.galaxy"
MOCK = ROOT / "tests/galaxy"
COMPILER = [
    "g++",
    "-std=c++20",
    f"-I{MOCK}",
    "-D_GLIBCXX_ASSERTIONS",
    "-ftrivial-auto-var-init=zero",
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift",
    "-fno-sanitize-recover",
]
# In the order of the game's constants.
PLANES = ["ground", "air"]
CATALOGS = ["ability", "behavior", "unit"]
ATTRIBUTES = [
    "Light", "Armored", "Biological", "Mechanical", "Robotic", "Psionic", "Massive", "Structure", "Hover", "Heroic",
    "Summoned",
]  # fmt: skip
PREP, CAST = 2, 3
SCAN_PERIOD = 4


def export(playbook, *options, to="galaxy"):
    command = [BINARY, "export", playbook, "--format", to, *options]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout


@functools.cache
def roster_entry(name):
    command = [BINARY, "list", "--unit", name, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def abilities_of(name):
    return roster_entry(name).get("ability_stats", {})


def as_cpp(script):
    """The only two rewrites: the mock takes the place of the `include`, and `T[N] name;` becomes a `std::array`."""
    script = re.sub(r"(?m)^include .*", '#include "natives.h"', script)
    return re.sub(r"(?m)^( *)(\w+)\[([^]\n]+)\] (\w+);", r"\1std::array<\2, \3> \4{};", script)


@functools.cache
def compiled_mock():
    """A folder with the mock's object files, which every script is linked to."""
    folder = tempfile.TemporaryDirectory()
    subprocess.run([*COMPILER, "-c", *MOCK.glob("*.cpp")], cwd=folder.name, check=True)
    return folder


def check(script):
    lint(script, declared_in((MOCK / "natives.h").read_text(encoding="utf-8")))


def build(script, folder):
    """Lints a script and compiles it."""
    check(script)
    source, program = folder / "script.cpp", folder / "game"
    source.write_text(as_cpp(script), encoding="utf-8")
    mock = Path(compiled_mock().name).glob("*.o")
    subprocess.run([*COMPILER, "-rdynamic", source, *mock, "-o", program], check=True)
    return program


def bits(number):
    return round(number * 4096)


def bit_set(names, among):
    return sum(1 << among.index(name) for name in names if name in among)


def planes_of(stats):
    return stats.get("planes", ["air" if stats["flying"] else "ground"])


def hit_damage(weapon, attribute):
    if versus := weapon.get("versus", {}).get(attribute):
        return bits(versus["damage"])
    return bits(weapon["damage"]) + bits(weapon.get("bonus", {}).get(attribute, 0))


class Order(NamedTuple):
    ability: str
    target: int | tuple[float, float]


@dataclass
class Control:
    id: int
    text: str
    tooltip: str
    items: list[str]


class Game:
    """One run of a compiled script. Units are known by their tags."""

    def __init__(self, program):
        self.process = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.kinds = itertools.count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()
        assert self.process.returncode == 0, "the script has crashed"

    def tell(self, *fields):
        self.process.stdin.write("\t".join(map(str, fields)) + "\n")

    def ask(self, question, *fields):
        self.tell(question + "?", *fields)
        self.process.stdin.flush()
        answer = self.process.stdout.readline()
        assert answer, "the script has crashed"
        return answer.split("\t")[:-1]

    def define(self, stats, abilities):
        """Gives the game a unit type with the stats of a roster's entry, and returns its number."""
        kind = next(self.kinds)
        sets = bit_set(planes_of(stats), PLANES), bit_set(stats["attributes"], ATTRIBUTES)
        facts = sum(stats["cost"].values()), stats["attack_priority"], int(stats["detection"] > 0)
        amounts = [stats["health"], stats["shields"], stats["energy"]["max"]]
        amounts += [stats[key] for key in ("armor", "shield_armor", "speed", "radius")]
        self.tell("kind", kind, stats["game_id"], *sets, *facts, *map(bits, amounts), ",".join(abilities))
        for weapon in stats.get("weapons", []):
            figures = bit_set(weapon["targets"], PLANES), bits(weapon["range"]), bits(weapon["cooldown"])
            damages = (hit_damage(weapon, attribute) for attribute in [None, *ATTRIBUTES])
            self.tell("weapon", kind, weapon.get("game_id", weapon["name"]), *figures, *damages)
        return kind

    def set_state(self, tag, at, pools, ready=(), bears=(), **flags):
        flags = [int(flags.get(flag, False)) for flag in ("is_stunned", "is_hidden", "is_lifted", "is_rooted")]
        self.tell("state", tag, *map(bits, at), *pools, *flags, ",".join(ready), ",".join(bears))

    def register(self, player, name, unit_type):
        return int(self.ask("register", player, name, unit_type)[0])

    def report(self, spawner, tag, goal=()):
        self.tell("report", spawner, tag, *map(bits, goal))

    def give_order(self, tag, order):
        """As the map would, on a point."""
        self.tell("order", tag, order.ability, *map(bits, order.target))

    def play(self, ticks=SCAN_PERIOD):
        for _ in range(ticks):
            self.tell("tick")

    def read_orders(self, tag):
        """The times that a unit's orders have been replaced, and its queue."""
        replacements, *fields = self.ask("orders", tag)
        orders = zip(*[iter(fields)] * 4, strict=True)
        queue = [Order(name, int(target) or (int(x) / 4096, int(y) / 4096)) for name, target, x, y in orders]
        return int(replacements), queue

    def orders(self, tag):
        return self.read_orders(tag)[1]

    def controls(self, player):
        """What a player sees, line by line. A pulldown's text is its selected item."""
        lines = {}
        for control in self.ask("controls", player):
            y, text, tooltip, selected, *items = self.ask("control", player, control)
            text = items[int(selected) - 1] if int(selected) > 0 else text
            lines.setdefault(int(y), []).append(Control(int(control), text, tooltip, items))
        return [lines[y] for y in sorted(lines)]

    def screen(self, player):
        return [[control.text for control in line] for line in self.controls(player)]

    def use(self, player, line, text, entry=""):
        """Clicks the control that shows `text` on a line, selects one of its items, or types into it."""
        control = next(control for control in self.controls(player)[line] if control.text == text)
        self.tell("use", player, control.id, control.items.index(entry) + 1 if control.items else entry)
