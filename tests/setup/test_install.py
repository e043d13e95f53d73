"""An installed copy carries its data, and plays away from the checkout."""

import json
import os
import random
import subprocess
import sys

import pytest

from tests.support.needs import ROOT, need

DEAL = "seer,werewolf,witch,werewolf,villager,villager"


def pip(command, *arguments):
    """With the dependencies and the build tool that are already installed."""
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", command, *options, *arguments], check=True)


def winner(game):
    chance = random.Random(1)
    for _, row in zip(range(5000), game.stdout, strict=False):
        message = json.loads(row)
        if message["type"] == "ask":
            print(chance.choice(message["choices"]), file=game.stdin, flush=True)
        elif (message["type"], message.get("id")) == ("event", "end"):
            return message["winner"]
    return None


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_a_game(tmp_path, source):
    site = tmp_path / "site"
    if source == "wheel":
        pip("wheel", "--wheel-dir", tmp_path, ROOT)
        pip("install", "--target", site, *tmp_path.glob("*.whl"))
    else:
        need((ROOT / ".git").exists(), "this is not a git checkout")
        pip("install", "--target", site, f"git+{ROOT.as_uri()}")
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    where = "from narrator.common.paths import *; print(shipped('voices')); print(downloads())"
    places = subprocess.check_output([sys.executable, "-c", where], **away).splitlines()
    assert places == [str(site / "narrator/data/voices"), str(tmp_path / "home/models")]

    narrator = site / "bin/narrator"
    assert "espeak-zh" in subprocess.check_output([narrator, "voices"], **away)
    play = [narrator, "play", "--json", "--deal", DEAL, "--seed", "1"]
    with subprocess.Popen(play, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **away) as game:
        assert winner(game) in ("good", "wolves")
        game.communicate()
    assert game.returncode == 0
