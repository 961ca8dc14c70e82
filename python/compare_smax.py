# /// script
# requires-python = ">=3.11"
# dependencies = ["jaxmarl==0.2.0", "jax==0.10.2"]
# ///
"""Times Evochamber and SMAX by turns on the five scenarios that they share, and prints the ratios.

    pipx run python/compare_smax.py target/release/evochamber

Both use the device that JAX finds. SMAX plays its own heuristic on both sides, at the best of several batch sizes, and
neither its compilation nor its resets are timed.
"""

import argparse
import json
import math
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import Any

import jax
from jaxmarl.environments.smax import SMAX, map_name_to_scenario
from jaxmarl.environments.smax.heuristic_enemy import create_heuristic_policy, get_heuristic_policy_initial_state

SCENARIOS = ["3m", "5m_vs_6m", "3s5z", "10m_vs_11m", "27m_vs_30m"]
BATCHES = {"cpu": [64, 512, 2048], "gpu": [4096, 65_536, 1_048_576]}
# SMAX's observations take 13 floats for each pair of units, which for this many comes to 14 GB.
MOST_PAIRS = 1 << 28
STEPS = 64
ROUNDS = 3


def batches(scenario: str, backend: str) -> set[int]:
    armies = map_name_to_scenario(scenario)
    largest = 1 << int(math.log2(MOST_PAIRS / (armies.num_allies + armies.num_enemies) ** 2))
    return {min(batch, largest) for batch in BATCHES[backend]}


def smax_timer(scenario: str, batch: int) -> Callable[[], float]:
    """Compiles a batch of fights. The function returned plays them, and gives their ticks a second."""
    game = SMAX(scenario=map_name_to_scenario(scenario), walls_cause_death=False)
    sides = [game.agents[: game.num_allies], game.agents[game.num_allies :]]

    def orders(side: int, key: jax.Array, memory: Any, views: dict[str, jax.Array]) -> tuple[dict[str, jax.Array], Any]:
        units = sides[side]
        own_views = jax.numpy.stack([views[unit] for unit in units])
        moves, memory = jax.vmap(create_heuristic_policy(game, side))(
            jax.random.split(key, len(units)), memory, own_views
        )
        return dict(zip(units, moves, strict=True)), memory

    def step(before: tuple[Any, Any, Any], keys: jax.Array) -> tuple[tuple[Any, Any, Any], None]:
        state, our_memory, their_memory = before
        views = game.get_obs(state)
        ours, our_memory = orders(0, keys[0], our_memory, views)
        theirs, their_memory = orders(1, keys[1], their_memory, views)
        return (game.step_env(keys[2], state, ours | theirs)[1], our_memory, their_memory), None

    def fight(key: jax.Array, start: Any) -> Any:
        fresh = (jax.vmap(get_heuristic_policy_initial_state, axis_size=len(units))() for units in sides)
        return jax.lax.scan(step, (start, *fresh), jax.random.split(key, (STEPS, 3)))[0][0].unit_health

    keys = jax.random.split(jax.random.key(1), batch)
    starts = jax.jit(jax.vmap(game.reset))(keys)[1]
    play = jax.jit(jax.vmap(fight)).lower(keys, starts).compile()

    def ticks_a_second() -> float:
        began = time.perf_counter()
        play(keys, starts).block_until_ready()
        return float(batch * STEPS * game.world_steps_per_env_step / (time.perf_counter() - began))

    return ticks_a_second


def our_speed(evochamber: str, scenario: str, backend: str) -> float:
    command = [evochamber, "bench", scenario, "--backend", backend, "--time", "2s", "--json"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return float(json.loads(output)["scenarios"][0]["ticks_per_second"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("evochamber", help="a release build")
    parser.add_argument("--scenarios", nargs="+", default=SCENARIOS, choices=SCENARIOS)
    arguments = parser.parse_args()
    backend = jax.default_backend()
    print(f"Ticks a second on {jax.devices()[0].device_kind}, as medians of {ROUNDS} rounds\n")
    print("| Scenario | Evochamber | SMAX | Ratio |\n| --- | ---: | ---: | ---: |", flush=True)
    ratios = []
    for scenario in arguments.scenarios:
        timers = [smax_timer(scenario, batch) for batch in batches(scenario, backend)]
        fastest = max(timers, key=lambda timer: max(timer(), timer()))
        rounds = [(our_speed(arguments.evochamber, scenario, backend), fastest()) for _ in range(ROUNDS)]
        ours, theirs = (statistics.median(speeds) for speeds in zip(*rounds, strict=True))
        ratios.append(ours / theirs)
        print(f"| `{scenario}` | {ours:,.0f} | {theirs:,.0f} | {ratios[-1]:.1f} |", flush=True)
    print(f"\nGeometric mean of the ratios: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
