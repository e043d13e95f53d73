"""The example of docs/add-a-role.md is added as written to a copy of the project, and must work."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.needs import ROOT

# A sentence names a file, and the block after it holds what goes there.
BLOCK = re.compile(r"`([\w/-]+\.(?:py|toml|txt))`[^`]*?\n\n```(\w*)\n(.*?)```", re.DOTALL)

AT_A_TABLE = """
import pytest
from tests.support.table import Table, scripted

DEAL = "werewolf,owl,villager,villager,villager,villager"

@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("side", ["0", "1"])
@pytest.mark.parametrize(("seat", "is_wolf"), [(1, True), (3, False)])
def test_the_owl_gets_his_result_by_coin(language, side, seat, is_wolf):
    table = Table(scripted(owl_watch=seat, deal_seats=[1, 2]), (), deal=DEAL, language=language)
    table.on("coin.ask.reading", f"{side}#").until("owl.sleep").play()
    assert "coin.ask.reading" in table.said
    assert (table.said[-2] == {"1": "coin.heads", "0": "coin.tails"}[side]) == is_wolf

def test_the_owl_gets_his_result_on_a_screen():
    table = Table(scripted(owl_watch=1), deal=DEAL).until("owl.sleep").play()
    assert table.outputs["screen"].lines[-1].text == "Player 1 is a wolf."
"""


def follow_the_page(project):
    blocks = BLOCK.findall((ROOT / "docs/add-a-role.md").read_text("utf-8"))
    for name, language, text in blocks:
        path = project / name
        before = path.read_text("utf-8") if path.exists() else ""
        if language == "diff":
            old = "".join(line[1:] for line in text.splitlines(True) if line[0] == " ")
            new = "".join(line[1:] for line in text.splitlines(True))
            assert before.count(old) == 1
            path.write_text(before.replace(old, new), "utf-8")
        else:
            path.write_text(f"{before}\n{text}" if before else text, "utf-8")
    return [name for name, _, _ in blocks]


def test_the_owl_works_as_the_page_adds_him(tmp_path):
    project = tmp_path / "project"
    for folder in ("narrator", "scripts", "tests"):
        shutil.copytree(ROOT / folder, project / folder)
    shutil.copy(ROOT / "pyproject.toml", project)
    changed = follow_the_page(project)
    assert [name for name in changed if name.endswith(".py")] == [
        "narrator/roles/owl.py",
        "narrator/roles/__init__.py",
    ]
    (project / "tests/test_owl.py").write_text(AT_A_TABLE)
    tests = (
        "tests/test_owl.py",
        "tests/game/test_scenarios.py",
        "tests/game/test_random_games.py",
        "tests/script/test_shipped.py",
    )
    chosen = "owl or every_role or is_whole or no_line_is_unused or keep_every_invariant"
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", *tests, "-k", chosen],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(project)},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout[-3000:]
    assert re.search(r"owl: is reflected by the Ghost Rider.* PASSED", ran.stdout)
