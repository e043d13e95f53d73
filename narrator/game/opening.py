"""The start and the end of a game."""

from collections import Counter
from collections.abc import Iterator

from narrator.game.abilities import PackMeetsAtNight, SpareCards, WinsWith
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
from narrator.game.spare_cards import is_playable, must_be_seated
from narrator.game.state import State
from narrator.game.steps import Step, StepName
from narrator.game.victory import winners

OWN_ROLE = Secret("role", SecretKind.OWN_ROLE)


def opening(state: State, _: Step) -> Iterator[PublicCue]:
    yield say("opening.deck", count=state.players, roles=state.cards)
    if state.spare_count:
        yield say("opening.spare", count=state.spare_count)
    yield say("opening.rules")


def deal(state: State, _: Step) -> Flow[None]:
    yield say("deal.box", Phase.NIGHT)
    whispers = [Whisper(OWN_ROLE.id, (seat,), role.id) for seat, role in state.roles.items()]
    is_settled = not state.deck.abilities(PackMeetsAtNight)
    for role, turn in turns_of_deck(state.registry, state.cards):
        if turn.known_at_deal and is_settled and (group := wakers(state, role, turn)):
            whispers += [Whisper(q.tells.id, group, group) for q in turn.questions if q.tells]
    yield News(OWN_ROLE, tuple(whispers))


def hand_out_cards(state: State, _: Step) -> Flow[None]:
    seated = tuple(card for card, role in state.deck.items() if must_be_seated(role))
    for role, _need in state.deck.abilities(SpareCards):
        yield say(f"set_aside.{role.id}", roles=seated)
    yield say("deal.cards")
    yield Ask("deal.ready", to=(), words=("done",), secret=False, urgent=True)
    state.forbid_undo()
    plan(state, Step(StepName.KEY_IN_CARDS))


def key_in_cards(state: State, step: Step) -> Flow[None]:
    """Players with real cards key in their seats.

    A seat that was keyed before is not refused, since the refusal would tell of that seat's role.
    With spare cards any role may be missing, so everybody keys in, or a sleeper would go unnoticed.
    """
    yield say("deal.close_eyes", Phase.NIGHT, LineKind.EYES_CLOSE)
    wanted, filler = Counter(state.cards), state.registry.filler
    spare_count = state.spare_count
    keyed: list[tuple[int, str]] = []
    if spare_count:
        yield say("deal.some_spare", Phase.NIGHT)
    for role, count in wanted.items():
        if role == filler and not spare_count:
            continue
        line = "deal.wake_all" if spare_count and count > 1 else "deal.wake"
        yield say(line, Phase.NIGHT, role=role, count=count)
        yield PrivateWindow("deal.seats", picks=count)
        fewest = max(count - spare_count, 1)
        answer = yield Ask(
            "deal.seats", (), state.alive, ("pass",), secret=True, fewest=fewest, most=count
        )
        yield WindowClosed()
        yield say("deal.sleep", Phase.NIGHT, LineKind.CARD_KEYED, role=role, count=count)
        state.forbid_undo()
        keyed += [(seat, role) for seat in answer.seats]
    roles = tuple(dict(keyed).get(seat, filler) for seat in state.alive)
    is_whole = not spare_count or tuple(sorted(seat for seat, _ in keyed)) == state.alive
    if not (is_whole and Counter(roles) <= wanted):
        plan(state, step)
        yield say("deal.mismatch", Phase.NIGHT, LineKind.MISDEAL)
    elif is_playable(state.deck, roles, tuple((wanted - Counter(roles)).elements())):
        state.record(Dealt(roles))
    else:
        plan(state, Step(StepName.HAND_OUT_CARDS))
        yield say("deal.wrong_cards_spare", Phase.DAWN)


def who_was_who(state: State) -> Iterator[Say]:
    for role in state.registry.roles:
        if seats := state.holders(role):
            yield say("end.role", seats=seats, a_role=role, roles=(role,) * len(seats))
    for seat, role in state.dealt_as.items():
        yield say("end.dealt_as", seat=seat, a_role=role)
    if state.spare:
        yield say("end.spare", roles=state.spare)
    for seat in sorted(state.turned):
        yield say("end.turned", seat=seat, a_role=state.roles[seat].id)
    if state.winner and (seats := winners(state)):
        yield say("end.winners", seats=seats)


def ending(state: State, step: Step) -> Flow[None]:
    yield say(f"end.{step.word}")
    yield from who_was_who(state)
    for role, wins_with in state.deck.abilities(WinsWith):
        for seat in state.holders(role.id) if wins_with.secret else ():
            yield Whisper(wins_with.secret, (seat,), seat in winners(state))
    yield Happened("end", {"winner": state.winner})
