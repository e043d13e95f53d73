"""Witch: one antidote and one poison for the game. She is shown the seat that the pack named."""

from narrator.game.cues import YES, Ask, Huddle, Private
from narrator.game.role import Awake, Part, Role, Turn


def save(witch: Awake) -> Private[None]:
    state, rules = witch.state, witch.state.rules
    attack, spent = state.tonight("attack"), "save" in state.latest
    victim = attack.named[0] if attack else None
    shown = rules.witch_sees_victim == "always" or not spent
    yield witch.whisper("witch.victim", victim if shown else None)
    self_save = {"always": True, "first_night": state.night == 1, "never": False}
    if not victim or spent or (victim == witch.seat and not self_save[rules.witch_self_save]):
        return
    if (yield Ask("witch.save", witch.seats, words=("yes", "no"), secret=True)) == YES:
        witch.act("save", victim)


def poison(witch: Awake) -> Private[None]:
    state = witch.state
    if "poison" not in state.latest and (state.rules.both_potions or not state.tonight("save")):
        yield from witch.aim("witch.poison", "poison", state.alive)


ROLE = Role("witch", "god")
TURN = Turn(
    "witch",
    (Part(Huddle("witch.save", tells="before"), save), Part(Huddle("witch.poison"), poison)),
)
