"""Bomb Man: when exiled, may blow up his voters. If that is everybody else, he wins alone."""

from narrator.game.abilities import Holding, NeedsBallots, OnDeath, OwnWin
from narrator.game.causes import EXILE, Cause, ShotRule, Threat
from narrator.game.cues import YES, Ask, Flow, say
from narrator.game.deaths import ask_in_secret, kill
from narrator.game.facts import Won
from narrator.game.players import can_act
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.steps import Step

BOMB = Cause("bomb", Threat.OPEN, ShotRule.NOT_ASKED)
WIN = OwnWin("bomb_man")


def has_bomb(state: State, seat: int) -> bool:
    return state.roles[seat] is ROLE and can_act(state, seat, dying_of=state.causes[seat])


def offer_bomb(state: State, step: Step) -> Flow[None]:
    ask = Ask("death.bomb", (step.seat,), words=("yes", "no"), secret=False)
    able = has_bomb(state, step.seat)
    # A version 1 journal may hold this step after any exile, even with no Bomb Man in the deck.
    if not state.rules.reveal_roles and ROLE.id in state.deck:
        answer = yield from ask_in_secret(ask, able)
    elif able:
        answer = yield ask
    else:
        return
    state.forbid_undo()
    voters = state.living(state.exile.voters) if state.exile else ()
    if answer != YES or not voters:
        yield say("death.no_bomb")
        return
    yield say("death.bombed", seat=step.seat, targets=voters)
    everyone = state.alive
    deaths = yield from kill(state, [(voter, BOMB) for voter in voters])
    if all(BOMB in deaths.get(seat, ()) for seat in everyone):
        state.record(Won(WIN.winner, reason="bomb_man"))


ROLE: Role = Role(
    "bomb_man",
    "god",
    abilities=(
        OnDeath("bomb", offer_bomb, EXILE, delays_victory=has_bomb),
        NeedsBallots(),
        WIN,
        Holding("bomb"),
    ),
    causes=(BOMB,),
)
