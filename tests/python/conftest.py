"""Runs the debug build of the binary, which `cargo test` has made, in a test's own folder."""

import json
import os
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "evochamber"


@pytest.fixture(scope="session", autouse=True)
def no_system_bus(tmp_path_factory):
    """A bus that does not exist, so that a test's runs never ask the real one to keep the machine awake."""
    os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={tmp_path_factory.getbasetemp() / 'no-bus'}"


@pytest.fixture
def evochamber(tmp_path):
    def run(arguments):
        command = [BINARY, *arguments.split(), "--json"]
        return json.loads(subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, check=True).stdout)

    return run


@pytest.fixture
def read_toml(tmp_path):
    return lambda name: tomllib.loads((tmp_path / name).read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def scenes(tmp_path_factory):
    """A folder of random scenes and fights with the CPU reference's picks; see `reports/examples/scenes.rs`."""
    folder = tmp_path_factory.mktemp("scenes")
    subprocess.run([BINARY.parent / "examples" / "scenes", folder, "10000", "30"], check=True)
    return folder
