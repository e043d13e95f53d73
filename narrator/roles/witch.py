"""Witch: one antidote and one poison for the game. She is shown the seat that the pack named."""

from narrator.game.abilities import Holding, Skill
from narrator.game.causes import POISON
from narrator.game.cues import YES, Ask, Private, Secret, SecretKind
from narrator.game.effects import WOLF_KILL, Attack, Protect, Protection
from narrator.game.facts import Acted
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn

USE_ANTIDOTE = Action("save", (Protect(Protection.CURE),), reflectable=False)
USE_ANTIDOTE_BLIND = Action("save_blind", USE_ANTIDOTE.effects, reflectable=False)
USE_POISON = Action("poison", (Attack(POISON),))


def antidotes_used(state: State, seat: int) -> list[Act]:
    acts = state.ever(USE_ANTIDOTE) + state.ever(USE_ANTIDOTE_BLIND)
    return [act for act in acts if act.actor == seat]


def save(witch: Awake) -> Private[None]:
    state, rules = witch.state, witch.state.rules
    victim = next((attack.named[0] for attack in state.tonight(WOLF_KILL)), None)
    spent, is_blind = bool(antidotes_used(state, witch.seat)), rules.witch_sees_victim == "never"
    shown = rules.witch_sees_victim == "always" or not (spent or is_blind)
    yield witch.tell(victim if shown else None)
    self_save = {"always": True, "first_night": state.night == 1, "never": False}
    if victim == witch.seat and not self_save[rules.witch_self_save]:
        victim = None
    if spent or not (victim or is_blind):
        return
    if (yield Ask("witch.save", witch.seats, words=("yes", "no"), secret=True)) != YES:
        return
    if is_blind:
        # The act names nobody, or her own record would tell her who was attacked.
        landed = (witch.lands_on(victim),) if victim else ()
        state.record(Acted(USE_ANTIDOTE_BLIND.id, witch.seat, (), landed))
    elif victim:
        witch.act(USE_ANTIDOTE, victim)


def poison(witch: Awake) -> Private[None]:
    state = witch.state
    saved_tonight = any(act.night == state.night for act in antidotes_used(state, witch.seat))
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
ANTIDOTE = Holding("antidote", lambda state, seat: not antidotes_used(state, seat))
POISON_LEFT = Holding("poison", lambda state, seat: not state.has_used(seat, USE_POISON))
NO_POTION = Holding(
    "no_potion",
    lambda state, seat: not (ANTIDOTE.is_held(state, seat) or POISON_LEFT.is_held(state, seat)),
)
ROLE = Role(
    "witch",
    "god",
    abilities=(TURN, ANTIDOTE, POISON_LEFT, NO_POTION, Skill("poison", poison, (POISON_LEFT,))),
    actions=(USE_ANTIDOTE, USE_ANTIDOTE_BLIND, USE_POISON),
    house_rules=("witch_self_save", "witch_sees_victim", "both_potions"),
)
