"""Extra scenarios from a folder beside the checkout. Without it, their tests say so and skip."""

import json

import pytest

from tests.support.needs import SHARED

SHARED_SCENARIOS = SHARED / "scenarios"


def shared_scenarios():
    """Test parameters."""
    paths = sorted(SHARED_SCENARIOS.glob("*.jsonl"))
    if not paths:
        reason = f"there are no extra scenarios in {SHARED_SCENARIOS}"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    written = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    return [pytest.param(scenario, id=scenario["id"]) for scenario in written]
