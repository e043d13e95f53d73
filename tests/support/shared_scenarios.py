"""Extra scenarios from a folder beside the checkout. Without it, their tests say so and skip."""

import json

import pytest

from narrator.game.rules import RULE_SETS, SETTINGS
from narrator.roles import ROLES
from tests.support.needs import SHARED

SHARED_SCENARIOS = SHARED / "scenarios"


def shared_scenarios():
    """Test parameters. The folder also holds scenarios of roles and rules that are not built."""
    paths = sorted(SHARED_SCENARIOS.glob("*.jsonl"))
    if not paths:
        reason = f"there are no extra scenarios in {SHARED_SCENARIOS}"
        return [pytest.param(None, marks=pytest.mark.skip(reason=reason))]
    written = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    return [pytest.param(scenario, id=scenario["id"]) for scenario in written if _is_due(scenario)]


def _is_due(scenario):
    if scenario["id"].startswith("club-"):
        return "club" in RULE_SETS
    if scenario["id"].startswith("new-"):
        has_rules = scenario["rules"] in RULE_SETS and {*scenario.get("set", ())} <= {*SETTINGS}
        return has_rules and {*scenario["deal"]} <= {*ROLES}
    return True
