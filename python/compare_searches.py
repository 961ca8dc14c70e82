"""Compares Evochamber's search with random search, DEAP and Optuna, and draws the curves.

    python compare_searches.py target/release/evochamber docs/searches.svg

Every contender has the same vocabulary, and its champion takes the same test. A peer's fights a candidate are tuned on
seeds that are not reported, and it spends a tenth of its budget on choosing among its best few, as ours does.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from matplotlib import pyplot
from outside_optimizers import OPTIMIZERS, Evaluator, Genes

SCENARIOS = ["5m_vs_6m", "3s5z", "mixed-armies"]
BUDGET = 60_000
SHARES = [0.125, 0.25, 0.5, 1.0]
SEEDS = range(1, 8)
TUNING_SEEDS = [101, 102]
FIGHTS_A_CANDIDATE = {"random": [16, 64, 256], "deap": [4, 16, 64], "optuna": [64, 128, 256]}
FINALISTS = 6
JOB = "population = 48\nfights = 4\ntest_fights = 16\n"
# Our generations and validation fights, for about each share of the budget.
OUR_BUDGETS = [(22, 32), (50, 48), (100, 128), (200, 256)]
TEST_FIGHTS = 1500
COLOURS = {"evochamber": "#0072B2", "deap": "#E69F00", "optuna": "#009E73", "random": "#777777"}

# The fights spent, and the champion's test margin, at some points of one search.
Curve = list[tuple[float, float]]
# Their means over the seeds, and the margin's standard error.
MeanCurve = list[tuple[float, float, float]]


def at_random(evaluator: Evaluator, fights: int, seed: int) -> Iterator[list[Genes]]:
    rng = random.Random(seed)
    tried: list[tuple[float, Genes]] = []
    while True:
        batch = [[rng.randrange(size) for size in evaluator.sizes] for _ in range(8)]
        tried = sorted(tried + list(zip(evaluator.margins(batch, fights=fights), batch, strict=True)), reverse=True)
        yield [genes for _, genes in tried]


def test(evaluator: Evaluator, playbook: object) -> float:
    return float(evaluator.ask({"playbook": playbook, "setups": "test", "fights": TEST_FIGHTS})["margin"])


def peer_curve(binary: str, job: str, name: str, fights: int, shares: list[float], seed: int) -> Curve:
    evaluator, curve = Evaluator(job, seed, binary), []
    steps = {**OPTIMIZERS, "random": at_random}[name](evaluator, fights, seed)
    for budget in (share * BUDGET for share in shares):
        finalists = next(ranked[:FINALISTS] for ranked in steps if evaluator.fights >= 0.9 * budget)
        searched = evaluator.fights
        margins = evaluator.margins(finalists, setups="validation", fights=int(budget / 10 / FINALISTS))
        _, champion = max(zip(margins, finalists, strict=True))
        curve.append((float(evaluator.fights), test(evaluator, evaluator.playbook(champion))))
        evaluator.fights = searched
    evaluator.close()
    return curve


def our_curve(binary: str, job: str, seed: int) -> Curve:
    """All fights but the test's count: the baseline, the generations, and choosing and pruning the champion."""
    evaluator = Evaluator(job, seed, binary)
    curve: Curve = []
    for generations, validation in OUR_BUDGETS:
        run = f"{job}-{seed}-{generations}"
        Path(f"{run}.toml").write_text(f"{Path(job).read_text()}validation_fights = {validation}\n")
        command = [
            binary,
            "run",
            f"{run}.toml",
            f"--seed={seed}",
            f"--generations={generations}",
            f"--out={run}",
            "--json",
        ]
        result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        curve.append((result["search_fights"], test(evaluator, run)))
    evaluator.close()
    return curve


def mean_curve(curves: Iterator[Curve]) -> MeanCurve:
    points = [tuple(zip(*seeds, strict=True)) for seeds in zip(*curves, strict=True)]
    return [(statistics.mean(x), statistics.mean(y), statistics.stdev(y) / len(y) ** 0.5) for x, y in points]


def compare(binary: str, job: str, cores: ProcessPoolExecutor) -> dict[str, MeanCurve]:
    curves = {"evochamber": mean_curve(cores.map(partial(our_curve, binary, job), SEEDS))}
    for name, options in FIGHTS_A_CANDIDATE.items():
        peer = partial(peer_curve, binary, job, name)
        tuned = {count: cores.map(partial(peer, count, [1.0]), TUNING_SEEDS) for count in options}
        _, fights = max((mean_curve(runs)[0][1], count) for count, runs in tuned.items())
        curves[name] = mean_curve(cores.map(partial(peer, fights, SHARES), SEEDS))
        print(f"{Path(job).stem}: {name} is tuned to {fights} fights a candidate", flush=True)
    return curves


def draw(results: dict[str, dict[str, MeanCurve]], chart: str) -> None:
    figure, panels = pyplot.subplots(1, len(results), figsize=(12, 4), layout="constrained")
    for (scenario, curves), panel in zip(results.items(), panels, strict=True):
        for name, curve in curves.items():
            print(f"{scenario}: {name}", ", ".join(f"{y:+.3f} ± {e:.3f} at {x:.0f}" for x, y, e in curve))
            panel.errorbar(*zip(*curve, strict=True), label=name, color=COLOURS[name], marker="o", capsize=3)
        panel.axvline(BUDGET / 4, color="black", linestyle=":", label="a quarter of the budget")
        panel.set(title=scenario, xscale="log", xlabel="Fights spent")
        ticks = [share * BUDGET for share in SHARES]
        panel.set_xticks(ticks, [f"{tick:,.0f}" for tick in ticks])
        panel.minorticks_off()
    panels[0].set_ylabel(f"Test margin: mean of {len(SEEDS)} seeds ± standard error")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False)
    pyplot.rcParams["svg.fonttype"] = "none"
    figure.savefig(chart, metadata={"Date": None, "Creator": None})


def main(binary: str, chart: str) -> None:
    # A search on each core is faster than each search on all cores.
    os.environ["RAYON_NUM_THREADS"] = "1"
    results = {}
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as cores:
        for scenario in SCENARIOS:
            job = Path(folder) / f"{scenario}.toml"
            job.write_text(f"scenarios = ['{scenario}']\n{JOB}")
            results[scenario] = compare(binary, str(job), cores)
    draw(results, chart)


if __name__ == "__main__":
    main(*sys.argv[1:])
