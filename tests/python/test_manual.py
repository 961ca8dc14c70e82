"""Follows each page of the manual from top to bottom, in a folder of its own.

A page's commands are the lines of its shell blocks, and the inline code that starts with a program or a subcommand. Each is

- run, unless it is inline and the page has already run it (or for a plain `evochamber run NAME`, any page has);
- or, if it has placeholders, checked against `--help`;
- or listed in `EXEMPT`. Any other fails.

A TOML block is saved under the name in its first line, if that is like `# job.toml`. The binary must accept it as shown.

What would take long has its arguments parsed as shown, and is then cut down. A `--count` or `--generations` is 1 and a
`--time` 1 ms; `bench` and `verify` play `3m` unless told otherwise; and `run` plays a copy of its job with the least
counts that a job may have, in which the scenarios' clocks run 40 times as fast.
"""

import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from conftest import BINARY, ROOT
from evochamber_dump import dump_game
from test_dump import started_bot

PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", *sorted(ROOT.glob("docs/*.md"))]

# The commands that are not run here, and why. The project's files that they name must exist, and an `evochamber`
# command still has its arguments parsed.
EXEMPT = {
    r"(tests/support/lavapipe )?tests/run|\.ci/run|target/python/bin/pytest \S+": "they run these tests",
    r"cargo test( scouts_pay -- --show-output)?": "tests/run runs them",
    r"cargo install --path \.|tests/install": "a release build takes minutes; the release workflow makes one",
    r"cargo run --release -p evochamber-optimizer --example host_time": "a release build; `cargo test` compiles it",
    r"tests/slurm|evochamber (run|resume) .*--slurm.*": "they need root or a cluster; .ci/run runs tests/slurm",
    r"pip install burnysc2==7\.3\.0": "tests/run installs it",
    r"python presets_bot\.py AcropolisLE": "it needs the game; test_python_export.py plays the bot without",
    r"python python/compare_searches\.py .*": "it takes half an hour; test_outside_optimizers.py runs its peers",
    r"pipx run python/compare_smax\.py .*": "it takes five minutes, and needs a release build and JAX",
    r"python python/readme_picture\.py .*": "it needs a release build, and rewrites a picture in docs/",
}

SHELLS = {"sh", "bash", "powershell"}
OTHER_LANGUAGES = {"text", "toml", "json", "python", "lua", "c", "rust"}
CODE = re.compile(r"^ *```(?P<language>\w*)\n(?P<block>.*?)^ *```|`(?P<span>[^`]+)`", re.MULTILINE | re.DOTALL)
SCRIPT = r"(tests/(run|slurm|install|support/lavapipe)|\.ci/run)( |$)"
PROGRAM = re.compile(rf"(cargo|python3?|pipx?|\S*pytest) [^=]|(.*\W)?evochamber \S|{SCRIPT}")
OUR_OTHER_NAMES = re.compile(r"^(\./evochamber|target/release/evochamber|cargo run --release --) ")
PLAIN_RUN = re.compile(r"evochamber run( [\w-]+)?")
PLACEHOLDER = re.compile(r" \[|\\\||\b(COMMAND|DIR|FILE|JOB|N|NAME|P|PATH|PLAYBOOK|RUN|SCENARIO)\b")

BUILTIN_JOBS, BUILTIN_SCENARIOS = ROOT / "populations/builtin", ROOT / "sim-kernel/builtin/scenarios"
LEAST_COUNTS = {"generations": 1, "population": 4, "fights": 1, "validation_fights": 16, "test_fights": 16}
CLOCK_RATE = 40


def shell(command, folder):
    path = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"
    # The `wait` is for a command inside `<(...)`, whose failure would go unnoticed.
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", f"{command}\nstatus=$?; wait $! && exit $status"],
        cwd=folder,
        env={**os.environ, "PATH": path},
        input="",
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, f"`{command}` failed:\n{done.stderr}"
    return done.stdout


@functools.cache
def help_text(subcommand=""):
    return shell(f"evochamber {subcommand} --help", ROOT)


def subcommands():
    return re.findall(r"^  ([a-z]+)  ", help_text(), re.MULTILINE)


def steps(page):
    """Yields each "toml" block, "line" of a shell block and inline "span" that is a command, with its text."""
    for code in CODE.finditer(page):
        if code["span"]:
            span = " ".join(code["span"].split())
            if re.match(rf"({'|'.join(subcommands())}) [^=]", span):
                yield "span", f"evochamber {span}"
            elif PROGRAM.match(span):
                yield "span", span
        elif code["language"] in SHELLS:
            lines = (re.sub(r"(^|\s)#.*", "", line).strip() for line in code["block"].replace("\\\n", "").splitlines())
            yield from (("line", line) for line in lines if line)
        elif code["language"] == "toml":
            yield "toml", code["block"]
        else:
            assert code["language"] in OTHER_LANGUAGES, f"is this block a shell's?\n{code[0]}"


def save_example(text, folder):
    named = re.match(r"# (\S+\.toml)\n", text)
    name, keys = named[1] if named else "example.toml", tomllib.loads(text)
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    if "scenarios" in keys:
        shell(f"evochamber evaluate {name} --backend cpu", folder)
    elif "extends" in keys:
        shell(f"evochamber list --roster {name}", folder)
    elif "theirs" in keys:
        shell(f"evochamber fight {name} --count 1 --backend cpu", folder)
    else:
        shell(f"evochamber export {name}", folder)


def check_usage(command):
    subcommand = command.split()[1].replace("COMMAND", "run")
    options = re.findall(r"(?<![\w=-])--[\w-]+", command)
    choices = [choice for group in re.findall(r"\w+(?:\\\|\w+)+", command) for choice in group.split("\\|")]
    unknown = {*options, *choices} - set(re.findall(r"[\w-]+", help_text(subcommand)))
    assert not unknown, f"`{command}` has {unknown}, which its --help lacks"


def check_exempt(command, folder):
    if command.startswith("evochamber "):
        shell(f"{command} --help", folder)
    for path in re.findall(r"(?<!\S)(?:python|tests|docs|\.ci)/\S+", command):
        assert any(ROOT.glob(path)), f"`{command}` names {path}, which does not exist"


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(as_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


def changed_copy(reference, folder, builtins, change):
    """Writes it beside a file, or for a built-in into `folder`. Returns its reference."""
    is_file = (folder / reference).is_file()
    source = folder / reference if is_file else builtins / f"{reference.replace('smac-', 'smac/')}.toml"
    assert source.is_file(), f"`{reference}` is neither a file nor a built-in"
    copy = Path(reference).with_name(f"cut-{builtins.name}-{source.name}")
    keys = change({"name": source.stem, **tomllib.loads(source.read_text(encoding="utf-8"))}, (folder / copy).parent)
    (folder / copy).write_text("\n".join(f"{key} = {as_toml(value)}" for key, value in keys.items()), encoding="utf-8")
    return str(copy)


def hastened(scenario, folder):
    def sooner(seconds):
        return [*map(sooner, seconds)] if isinstance(seconds, list) else 1 + seconds / CLOCK_RATE

    if isinstance(scenario, str):
        return changed_copy(scenario, folder, BUILTIN_SCENARIOS, hastened)
    for group in scenario["ours"] + scenario["theirs"]:
        if "after" in group:
            group["after"] = sooner(group["after"])
    return {**scenario, "time_limit": sooner(scenario.get("time_limit", 120))}


def shrunk(job, folder):
    for key in job.keys() & {"scenarios", "test_scenarios"}:
        job[key] = [hastened(scenario, folder) for scenario in job[key]]
    return {**job, **LEAST_COUNTS}


def cut_down(command, folder):
    if not re.match(r"evochamber (run|resume|fight|bench|verify)\b", command):
        return command
    shell(f"{command} --help", folder)
    command = re.sub(r"(--count|--generations)[ =]\d+", r"\1 1", re.sub(r"--time[ =]\S+", "--time 1ms", command))
    _, subcommand, *arguments = shlex.split(command)
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "quick-start" if subcommand == "run" else "3m")
    if subcommand == "run":
        arguments[0] = changed_copy(arguments[0], folder, BUILTIN_JOBS, shrunk)
    elif subcommand == "bench" and "--time" not in arguments:
        arguments += ["--time", "1ms"]
    elif subcommand in {"fight", "verify"} and "--count" not in arguments:
        arguments += ["--count", "1"]
    return shlex.join(["evochamber", subcommand, *arguments])


def follow(page, folder, earlier=()):
    """Returns each command with what became of it. The `earlier` ones are those of other pages."""
    fates = {}
    for kind, text in steps(page):
        command = OUR_OTHER_NAMES.sub("evochamber ", text)
        if kind == "toml":
            save_example(text, folder)
        elif kind == "span" and (command in fates or (command in earlier and PLAIN_RUN.fullmatch(command))):
            continue
        elif command.startswith("evochamber ") and PLACEHOLDER.search(command):
            check_usage(command)
            fates[command] = "checked"
        elif any(re.fullmatch(pattern, command) for pattern in EXEMPT):
            check_exempt(command, folder)
            fates[command] = "exempt"
        else:
            assert re.search(r"(^|[|(] ?)evochamber ", command), f"`{command}` is not ours, and not in EXEMPT"
            shell(cut_down(command, folder), folder)
            fates[command] = "run"
    return fates


@pytest.fixture(scope="module")
def belongings(tmp_path_factory):
    """What the manual takes its reader to have: a bot's dump, and the game's data in the same form."""
    folder = tmp_path_factory.mktemp("belongings")
    dump_game(started_bot(), folder / "dump")
    shutil.copy(folder / "dump/units.json", folder / "data.json")
    return folder


@pytest.fixture(scope="module")
def followed():
    return set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_can_be_followed(page, belongings, followed, tmp_path):
    shutil.copytree(belongings, tmp_path, dirs_exist_ok=True)
    for command, fate in follow(page.read_text(encoding="utf-8"), tmp_path, followed).items():
        followed.add(command)
        print(f"{fate}: {command}")


def test_the_table_of_commands_has_them_all():
    table = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert set(subcommands()) - set(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == {"help"}


def test_every_exemption_is_needed():
    commands = [text for page in PAGES for _, text in steps(page.read_text(encoding="utf-8"))]
    assert [pattern for pattern in EXEMPT if not any(re.fullmatch(pattern, command) for command in commands)] == []


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```sh\nevochamber export night\n```", "night"),
        ("`evochamber init here`, then `evochamber init here --job stim`", "already exists"),
        ("`fight 4m`", "4m"),
        ("`evochamber run --time soon`", "soon"),
        ("`evochamber run nonesuch`", "neither a file nor a built-in"),
        ("`source <(evochamber completions dos)`", "dos"),
        ("`fight SCENARIO [--fights N]`", "--help lacks"),
        (r"`export PLAYBOOK --format json\|xml`", "--help lacks"),
        ("`evochamber brawl SCENARIO`", "unrecognized subcommand"),
        ("`evochamber run --slurm --nodes 2`", "unexpected argument"),
        ("`cargo bench`", "not in EXEMPT"),
        ("`target/python/bin/pytest tests/nonesuch.py`", "does not exist"),
        ("```console\n$ evochamber list\n```", "a shell's"),
        ("```toml\nscenarios = ['3m']\npopulation = 1\n```", "population"),
    ],
)
def test_a_broken_page_fails(page, complaint, tmp_path):
    with pytest.raises(AssertionError, match=complaint):
        follow(page, tmp_path)
