"""Mechanical Wolf: a lone wolf who learns one player's role on night 1, and shows as it to checks.

He gains its check, poison or shot. A guard's card gives him a shield that also stops poison, and a
wolf's card gives him a second victim on the first night that he holds the knife.
"""

from narrator.game.abilities import Copies, LoneWolf
from narrator.game.causes import POISON, WOLVES
from narrator.game.cues import Private, Seats, Secret, SecretKind
from narrator.game.effects import Attack, CopiesCard, Protect, Protection, poisons
from narrator.game.lone_wolves import holds_knife, knife_holder, knife_turn
from narrator.game.players import copied_skill, shown_card
from narrator.game.role import Action, Role
from narrator.game.state import Act, State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def poisons_met(state: State, shield: Act) -> list[Act]:
    aimed = poisons(state.acts)
    return [act for act in aimed if act.night == shield.night and act.landed == shield.landed]


def safe_from_poison(state: State, shield: Act) -> Seats:
    """The shield stops poison on one night only."""
    earlier = [act for act in state.ever(shield.action) if act.night < shield.night]
    return () if any(poisons_met(state, act) for act in earlier) else shield.landed


def first_poisoner(state: State, shield: Act) -> Seats:
    stopped = poisons_met(state, shield) if safe_from_poison(state, shield) else []
    return tuple([act.actor for act in stopped[:1] if act.actor])


LEARN = Action("learn", (CopiesCard(),))
SECOND_KILL = Action("second_attack", (Attack(WOLVES, passes_guard=True),))
SHIELD = Action(
    "shield",
    (
        Protect(Protection.GUARD),
        Protect(Protection.IMMUNITY, lambda cause: cause is POISON, covers=safe_from_poison),
        Attack(POISON, victims=first_poisoner),
    ),
)


def learn(wolf: Awake) -> Private[None]:
    if target := (yield from wolf.choose(wolf.others)):
        card = shown_card(wolf.state, wolf.lands_on(target)).id
        wolf.act(LEARN, target, gift=card)
        yield wolf.tell(card, about=target)


def learned(state: State, _seat: int) -> str | None:
    return next((act.gift for act in state.ever(LEARN)), None)


def use_skill(wolf: Awake) -> Private[None]:
    if (skill := copied_skill(wolf.state, wolf.seat)) and skill.kind == "protect":
        yield from wolf.aim_without_repeat(SHIELD)
    else:
        yield from wolf.use_copied_skill()


def kill_again(wolf: Awake) -> Private[None]:
    state, card = wolf.state, learned(wolf.state, wolf.seat)
    if not (card and state.registry.roles[card].side == "wolf" and holds_knife(wolf)):
        return
    has_lapsed = any(knife_holder(state, night) == wolf.seat for night in range(1, state.night))
    if not (has_lapsed or wolf.has_used(SECOND_KILL)):
        yield from wolf.aim(SECOND_KILL, state.alive)


LEARNED = Secret("mechanical_wolf.learned", SecretKind.WORDS, "after")
RESULT = Secret("mechanical_wolf.result", SecretKind.WORDS, "after")
LEARNING_TURN = Turn(
    "mechanical_wolf",
    Stage.COPYING,
    (NightQuestion("mechanical_wolf.learn", learn, tells=LEARNED),),
    nights="first",
)
SKILL_TURN = Turn(
    "mechanical_wolf_skill",
    Stage.COPIED_SKILLS,
    (NightQuestion("mechanical_wolf.use", use_skill, tells=RESULT),),
    lines="mechanical_wolf",
    nights="later",
)
ROLE = Role(
    "mechanical_wolf",
    "wolf",
    abilities=(
        LEARNING_TURN,
        knife_turn("mechanical_wolf", NightQuestion("mechanical_wolf.second_kill", kill_again)),
        SKILL_TURN,
        LoneWolf(),
        Copies(learned, kinds=("check", "poison", "protect", "shot")),
    ),
    actions=(LEARN, SHIELD, SECOND_KILL),
)
