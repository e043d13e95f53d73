"""Witch: one antidote and one poison for the game. She is shown the seat that the pack named."""

from narrator.game.abilities import Holding
from narrator.game.causes import POISON
from narrator.game.cues import YES, Ask, Private, Secret, SecretKind
from narrator.game.effects import WOLF_KILL, Attack, Protect, Protection
from narrator.game.role import Action, Role
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

USE_ANTIDOTE = Action("save", (Protect(Protection.CURE),))
USE_POISON = Action("poison", (Attack(POISON),))


def save(witch: Awake) -> Private[None]:
    state, rules = witch.state, witch.state.rules
    victim = next((attack.named[0] for attack in state.tonight(WOLF_KILL)), None)
    spent = witch.has_used(USE_ANTIDOTE)
    shown = rules.witch_sees_victim == "always" or not spent
    yield witch.tell(victim if shown else None)
    self_save = {"always": True, "first_night": state.night == 1, "never": False}
    if not victim or spent or (victim == witch.seat and not self_save[rules.witch_self_save]):
        return
    if (yield Ask("witch.save", witch.seats, words=("yes", "no"), secret=True)) == YES:
        witch.act(USE_ANTIDOTE, victim)


def poison(witch: Awake) -> Private[None]:
    state = witch.state
    saved_tonight = any(act.actor == witch.seat for act in state.tonight(USE_ANTIDOTE))
    if not witch.has_used(USE_POISON) and (state.rules.both_potions or not saved_tonight):
        yield from witch.aim(USE_POISON, state.alive)


VICTIM = Secret("witch.victim", SecretKind.SEAT)
TURN = Turn(
    "witch",
    Stage.POTIONS,
    (
        NightQuestion("witch.save", save, yes_no=True, tells=VICTIM, needs=(Attack,)),
        NightQuestion("witch.poison", poison),
    ),
)
ANTIDOTE = Holding("antidote", lambda state, seat: not state.has_used(seat, USE_ANTIDOTE))
POISON_LEFT = Holding("poison", lambda state, seat: not state.has_used(seat, USE_POISON))
NO_POTION = Holding(
    "no_potion",
    lambda state, seat: state.has_used(seat, USE_ANTIDOTE) and state.has_used(seat, USE_POISON),
)
ROLE = Role(
    "witch",
    "god",
    abilities=(TURN, ANTIDOTE, POISON_LEFT, NO_POTION),
    actions=(USE_ANTIDOTE, USE_POISON),
    house_rules=("witch_self_save", "witch_sees_victim", "both_potions"),
)
