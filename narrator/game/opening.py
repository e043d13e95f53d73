"""The start and the end of a game."""

from collections import Counter
from collections.abc import Iterator

from narrator.game.cues import (
    Ask,
    Flow,
    Happened,
    LineKind,
    News,
    Phase,
    PrivateWindow,
    PublicCue,
    Say,
    Secret,
    SecretKind,
    Whisper,
    WindowClosed,
    say,
)
from narrator.game.facts import Dealt, plan
from narrator.game.night import turns_of_deck, wakers
from narrator.game.state import State
from narrator.game.steps import Step, StepName
from narrator.game.victory import winners

OWN_ROLE = Secret("role", SecretKind.OWN_ROLE)


def opening(state: State, _: Step) -> Iterator[PublicCue]:
    yield say("opening.deck", count=state.players, roles=state.cards)
    yield say("opening.rules")


def deal(state: State, _: Step) -> Flow[None]:
    yield say("deal.box", Phase.NIGHT)
    whispers = [Whisper(OWN_ROLE.id, (seat,), role.id) for seat, role in state.roles.items()]
    for role, turn in turns_of_deck(state.registry, state.cards):
        if turn.known_at_deal and (group := wakers(state, role, turn)):
            whispers += [Whisper(q.tells.id, group, group) for q in turn.questions if q.tells]
    yield News(OWN_ROLE, tuple(whispers))


def hand_out_cards(state: State, _: Step) -> Flow[None]:
    yield say("deal.cards")
    yield Ask("deal.ready", to=(), words=("done",), secret=False, urgent=True)
    state.forbid_undo()
    plan(state, Step(StepName.KEY_IN_CARDS))


def key_in_cards(state: State, step: Step) -> Flow[None]:
    """Players with real cards key in their seats.

    A seat that was keyed before is not refused, since the refusal would tell of that seat's role.
    """
    yield say("deal.close_eyes", Phase.NIGHT, LineKind.EYES_CLOSE)
    wanted, filler = Counter(state.cards), state.registry.filler
    claimed: dict[int, str] = {}
    for role, count in wanted.items():
        if role == filler:
            continue
        yield say("deal.wake", Phase.NIGHT, role=role, count=count)
        yield PrivateWindow("deal.seats", picks=count)
        answer = yield Ask(
            "deal.seats", (), state.alive, ("pass",), secret=True, fewest=count, most=count
        )
        yield WindowClosed()
        yield say("deal.sleep", Phase.NIGHT, LineKind.CARD_KEYED, role=role, count=count)
        state.forbid_undo()
        claimed |= dict.fromkeys(answer.seats, role)
    roles = tuple(claimed.get(seat, filler) for seat in state.alive)
    if Counter(roles) == wanted:
        state.record(Dealt(roles))
    else:
        plan(state, step)
        yield say("deal.mismatch", Phase.NIGHT, LineKind.MISDEAL)


def who_was_who(state: State) -> Iterator[Say]:
    for role in state.deck:
        if seats := state.holders(role):
            yield say("end.role", seats=seats, a_role=role, roles=(role,) * len(seats))
    for seat in sorted(state.turned):
        yield say("end.turned", seat=seat, a_role=state.roles[seat].id)
    if state.winner:
        yield say("end.winners", seats=winners(state))


def ending(state: State, step: Step) -> Iterator[PublicCue]:
    yield say(f"end.{step.word}")
    yield from who_was_who(state)
    yield Happened("end", {"winner": state.winner})
