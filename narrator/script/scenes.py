"""The scenes that give a game its story. They are chosen by announced facts alone.

Each kind of scene has its wordings cut into three shares, and games take the shares in turn. A game
that has used up its share goes on without that kind, so that three games in a row never repeat one.
"""

from collections.abc import Callable

from narrator.game.cues import Say, say
from narrator.game.record import PublicRecord
from narrator.game.vote import EXILE_POLLS
from narrator.script.lines import PublicLine
from narrator.script.source import Source
from narrator.script.wording import Script

GAMES_WITHOUT_REPEAT = 3

# Each line of the game is given the scene that goes with it.
SCENES = {
    "night.first": "scene.opening",
    "dawn.dead": "scene.dawn.dead",
    "dawn.peaceful": "scene.dawn.peaceful",
    "exile.chosen": "scene.exile.chosen",
    "exile.nobody": "scene.exile.nobody",
    "end.good": "scene.end.good",
    **{f"end.{why}": "scene.end.wolves" for why in ("parity", "all", "no_villagers", "no_gods")},
    "end.lovers": "scene.end.lovers",
    "end.bomb_man": "scene.end.bomb_man",
    "end.cursed_fox": "scene.end.cursed_fox",
    "end.pied_piper": "scene.end.pied_piper",
    "end.white_werewolf": "scene.end.white_werewolf",
    "end.tanner": "scene.end.tanner",
    "end.all_dead": "scene.end.all_dead",
    "end.no_deaths": "scene.end.no_deaths",
}
_TOLD_AFTER_THE_LINE = ("exile.chosen", "exile.nobody")  # The table is waiting for these results.

GetRecord = Callable[[], PublicRecord]  # Most lines have no scene, so it is built only on demand.


class Scenes:
    """`game_number` picks the share. With None, no scene is told."""

    def __init__(self, script: Script, game_number: int | None) -> None:
        self._script, self._game_number = script, game_number

    def before(self, cue: Say, record: GetRecord) -> list[PublicLine]:
        return [] if cue.id in _TOLD_AFTER_THE_LINE else self._scene(cue, record)

    def after(self, cue: Say, record: GetRecord) -> list[PublicLine]:
        return self._scene(cue, record) if cue.id in _TOLD_AFTER_THE_LINE else []

    def _scene(self, cue: Say, record: GetRecord) -> list[PublicLine]:
        line = SCENES.get(cue.id, "")
        if self._game_number is None or not (wordings := self._script.source.texts("public", line)):
            return []
        share, told = max(1, len(wordings) // GAMES_WITHOUT_REPEAT), _times_told(cue, record())
        if told >= share:
            return []
        wording = self._game_number % GAMES_WITHOUT_REPEAT * share + told + 1
        return [self._script.line(say(line, seat=cue.details.get("seat")), wording)]


def _times_told(cue: Say, record: PublicRecord) -> int:
    # Only a day's last vote counts, since one that leads to another has no scene.
    days = {v.day: len(v.leaders) for v in record.votes if v.poll in EXILE_POLLS}
    earlier_days = [leaders for day, leaders in days.items() if day < len(record.dawns)]
    return {
        "dawn.dead": sum(map(bool, record.dawns)),
        "dawn.peaceful": sum(not dead for dead in record.dawns),
        "exile.chosen": sum(leaders == 1 for leaders in earlier_days),
        "exile.nobody": sum(leaders != 1 for leaders in earlier_days),
    }.get(cue.id, 0)


def unsuitable_scenes(pack: Source) -> set[tuple[str, str]]:
    """A pack that rewords a line has a voice of its own, which the usual scene would not suit."""
    return {("public", scene) for line, scene in SCENES.items() if line in pack.tables["public"]}
