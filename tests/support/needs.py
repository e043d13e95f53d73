import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"  # extra scenarios and clips, where a checkout has them


def need(condition, reason):
    """Skip on a developer's machine, but fail in CI, which must have everything."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
