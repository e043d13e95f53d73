"""Wolves outside the pack, one of whom names the victim once the pack is dead."""

from narrator.game.abilities import OutsidePack
from narrator.game.cues import Private
from narrator.game.effects import WOLF_KILL
from narrator.game.players import is_lone_wolf
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn


def wolves_may_kill(state: State, night: int) -> bool:
    return night > 1 or state.rules.first_night_kill


def knife_holder(state: State, night: int) -> int | None:
    """The lone wolf who names the victim on that night. With several, it is the lowest seat."""
    lived = [seat for seat in state.roles if state.died_in.get(seat, night) >= night]
    wolves = [seat for seat in lived if state.is_wolf(seat)]
    if wolves_may_kill(state, night) and all(is_lone_wolf(state, seat) for seat in wolves):
        return min(wolves, default=None)
    return None


def holds_knife(wolf: Awake) -> bool:
    return knife_holder(wolf.state, wolf.state.night) == wolf.seat


def kill_if_holding_knife(wolf: Awake) -> Private[None]:
    if holds_knife(wolf):
        yield from wolf.aim(WOLF_KILL, wolf.state.alive, ask="wolves.kill")


def pack_may_be_dead(state: State) -> bool:
    """As far as the table can know. Until then, nobody need wait for a lone wolf's knife."""
    roles = state.registry.roles

    def is_in_pack(card: str) -> bool:
        return roles[card].side == "wolf" and not roles[card].get(OutsidePack)

    fewest_seated = sum(map(is_in_pack, state.cards)) - state.spare_count
    shown = state.revealed
    may_have_been = [seat for seat in state.causes if seat not in shown or is_in_pack(shown[seat])]
    return len(may_have_been) >= fewest_seated


def knife_turn(role: str, *more_questions: NightQuestion) -> Turn:
    """It comes before the Witch, who is shown the victim. The line `ROLE.kill` asks for him."""

    def is_called(state: State) -> bool:
        is_possible = wolves_may_kill(state, state.night) and pack_may_be_dead(state)
        may_be_lone = any(lone.when(state) for lone in state.deck[role].get(OutsidePack))
        return is_possible and may_be_lone and state.may_be_alive(role)

    return Turn(
        f"{role}_knife",
        Stage.AFTER_PACK,
        (NightQuestion(f"{role}.kill", kill_if_holding_knife), *more_questions),
        lines=role,
        called=is_called,
        uses=(WOLF_KILL,),
    )
