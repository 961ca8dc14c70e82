"""Drives `evochamber evaluate` from Optuna or from DEAP.

    python outside_optimizers.py optuna quick-start
    python outside_optimizers.py deap quick-start

A candidate is a list of small numbers: each picks one word from the job's own vocabulary.
"""

import json
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any

import optuna
from deap import algorithms, base, creator, tools

Genes = list[int]
Json = dict[str, Any]
VALIDATORS = 3

creator.create("Margin", base.Fitness, weights=(1.0,))
creator.create("Individual", list, fitness=creator.Margin)


class Evaluator:
    """An `evochamber evaluate` process, and the words that its job's profiles may use."""

    def __init__(self, job: str, seed: int = 1, binary: str = "evochamber") -> None:
        command = [binary, "evaluate", job, "--seed", str(seed)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.fights = 0
        self.options: list[tuple[Json, str, list[Any]]] = []
        for locus in self.ask({"vocabulary": True})["profiles"]:
            words = locus["words"]
            self.options += [(locus, key, words[key]) for key in ("scan_radius", "sort", "pick", "retarget")]
            # Half of a validator's values leave it out.
            self.options += [
                (locus, "validators", words["validators"] + [None] * len(words["validators"]))
            ] * VALIDATORS
        self.sizes = [len(values) for _, _, values in self.options]

    def ask(self, request: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer: Json = json.loads(self.process.stdout.readline())
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer

    def playbook(self, genes: Genes) -> Json:
        profiles: Json = {}
        for (locus, key, values), gene in zip(self.options, genes, strict=True):
            profile = profiles.setdefault(locus["entry"], {}).setdefault(locus["slot"], {"validators": []})
            if key != "validators":
                profile[key] = values[gene]
            elif values[gene]:
                profile[key].append(values[gene])
        return {"profiles": profiles}

    def margins(self, candidates: list[Genes], **request: Any) -> list[float]:
        scores = self.ask({"playbooks": [self.playbook(genes) for genes in candidates], **request})["scores"]
        self.fights += sum(score["fights"] for score in scores)
        return [score["margin"] for score in scores]

    def close(self) -> None:
        self.process.communicate()


# Each yields its best candidates so far, the best first, after each step.
Optimizer = Callable[[Evaluator, int, int], Iterator[list[Genes]]]


def with_optuna(evaluator: Evaluator, fights: int, seed: int) -> Iterator[list[Genes]]:
    """TPE, with every trial on the same setups."""
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    tried: list[tuple[float, Genes]] = []
    while True:
        trial = study.ask()
        genes = []
        for index, (_, _, values) in enumerate(evaluator.options):
            # TPE needs only one of the values that leave a validator out.
            choices = range(len(set(values)))
            genes.append(trial.suggest_categorical(str(index), choices))
        [margin] = evaluator.margins([genes], fights=fights)
        study.tell(trial, margin)
        tried.append((margin, genes))
        yield [genes for _, genes in sorted(tried, reverse=True)]


def with_deap(evaluator: Evaluator, fights: int, seed: int, size: int = 32) -> Iterator[list[Genes]]:
    """A generational algorithm with tournaments and an elite, on fresh setups in each generation."""
    random.seed(seed)
    toolbox = base.Toolbox()
    toolbox.register("mate", tools.cxUniform, indpb=0.5)
    highest = [count - 1 for count in evaluator.sizes]
    toolbox.register("mutate", tools.mutUniformInt, low=0, up=highest, indpb=1.5 / len(highest))
    population = [creator.Individual(random.randint(0, up) for up in highest) for _ in range(size)]
    while True:
        margins = evaluator.margins(population, fights=fights, first=evaluator.fights // size)
        for individual, margin in zip(population, margins, strict=True):
            individual.fitness.values = (margin,)
        yield tools.selBest(population, size)
        parents = tools.selTournament(population, size - size // 8, tournsize=3)
        population = tools.selBest(population, size // 8) + algorithms.varAnd(parents, toolbox, cxpb=0.6, mutpb=0.7)


OPTIMIZERS: dict[str, Optimizer] = {"optuna": with_optuna, "deap": with_deap}


def main(name: str, job: str, budget: str = "50000", binary: str = "evochamber") -> None:
    evaluator = Evaluator(job, binary=binary)
    best = next(ranked[0] for ranked in OPTIMIZERS[name](evaluator, 64, 1) if evaluator.fights >= int(budget))
    playbook = evaluator.playbook(best)
    print(json.dumps({"playbook": playbook, "test": evaluator.ask({"playbook": playbook, "setups": "test"})}, indent=1))
    evaluator.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
