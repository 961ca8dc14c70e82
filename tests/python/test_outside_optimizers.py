"""The Optuna and DEAP example, against the real `evaluate`."""

import pytest
from conftest import BINARY
from outside_optimizers import OPTIMIZERS, Evaluator


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_an_outside_optimizer_beats_game_default(name, tmp_path):
    (tmp_path / "job.toml").write_text("scenarios = ['5m_vs_6m']\ntest_fights = 500")
    evaluator = Evaluator(str(tmp_path / "job.toml"), binary=str(BINARY))
    best = next(ranked[0] for ranked in OPTIMIZERS[name](evaluator, 16, 1) if evaluator.fights >= 1500)
    found, stock = evaluator.ask({"playbooks": [evaluator.playbook(best), "Game Default"], "setups": "test"})["scores"]
    evaluator.close()
    assert found["margin_ci95"][0] > stock["margin_ci95"][1]
