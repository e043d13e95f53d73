"""Gargoyle: outside the pack. Learns one exact role a night, and kills when he is the last wolf."""

from narrator.game.cues import Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn


def check(gargoyle: Awake) -> Private[None]:
    if target := (yield from gargoyle.choose("gargoyle.check", gargoyle.others)):
        role = gargoyle.state.roles[gargoyle.act("gaze", target)]
        yield gargoyle.whisper("gargoyle.result", role.id, target)


def hunt(gargoyle: Awake) -> Private[None]:
    if not any(map(gargoyle.state.is_wolf, gargoyle.others)):
        yield from gargoyle.aim("wolves.kill", "attack", gargoyle.state.alive)


ROLE = Role("gargoyle", "wolf", needs="words", in_pack=lambda _: False, self_destructs=False)
TURN = Turn(
    "gargoyle",
    (Part(Huddle("gargoyle.check", tells="after"), check), Part(Huddle("gargoyle.kill"), hunt)),
)
