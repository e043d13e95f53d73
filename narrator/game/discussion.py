"""The order of speakers, speeches and open talk, and the claims that may interrupt them."""

from collections.abc import Iterator

from narrator.game.abilities import Claim, Mutes
from narrator.game.cues import Ask, AskKind, Flow, PublicCue, Say, Seats, say
from narrator.game.election import (
    CAMPAIGN_SPEECH,
    WITHDRAW_CLAIM,
    stop_election,
    wolves_may_self_destruct,
)
from narrator.game.facts import Dropped, plan
from narrator.game.state import State
from narrator.game.steps import OWN_TURN, Step, StepName

DIRECTIONS = ("clockwise", "counterclockwise")
SELF_DESTRUCT_CLAIM = StepName.CLAIM_SELF_DESTRUCT.value
_DISCUSSION_SPEECH = "speech"  # A speech step's word is the id of its question.
_REST_OF_DAY = (
    StepName.ELECTION,
    StepName.NOMINATIONS,
    StepName.CANDIDATE_SPEECHES,
    StepName.WITHDRAWALS,
    StepName.SHERIFF_VOTE,
    StepName.DISCUSSION,
    StepName.FIRST_SPEAKER,
    StepName.SPEECH,
    StepName.OPEN_DISCUSSION,
    StepName.EXILE_VOTE,
    StepName.OPEN_POLL,
    StepName.BALLOT,
    StepName.COUNT,
)


def discussion(state: State, _: Step) -> Flow[None]:
    if state.rules.discussion == "open":
        plan(state, Step(StepName.OPEN_DISCUSSION))
        return
    if not (sheriff := state.sheriff):
        first = state.night_dead[0] + 1 if state.night_dead else state.draw("speaker", state.alive)
        yield from _line_up(state, first, "clockwise")
        return
    direction = (yield Ask("sheriff.direction", (sheriff,), words=DIRECTIONS, secret=False)).word
    if state.rules.sheriff_speaks_last:
        yield from _line_up(state, sheriff + (1 if direction == "clockwise" else -1), direction)
    else:
        plan(state, Step(StepName.FIRST_SPEAKER, sheriff, direction))


def first_speaker(state: State, step: Step) -> Flow[None]:
    if step.seat != state.sheriff:  # The Sheriff was put out between his two choices.
        plan(state, Step(StepName.DISCUSSION))
        return
    answer = yield Ask("sheriff.start", (step.seat,), state.alive, secret=False)
    yield from _line_up(state, answer.seats[0], step.word)


def _line_up(state: State, first: int, direction: str) -> Iterator[Say]:
    stride = 1 if direction == "clockwise" else -1
    unmuted = _unmuted(state)
    order = sorted(state.alive, key=lambda seat: (seat - first) * stride % state.players)
    speakers = [seat for seat in order if seat in unmuted]
    steps = [Step(StepName.SPEECH, seat, _DISCUSSION_SPEECH) for seat in speakers]
    if state.rules.discussion == "both":
        steps.append(Step(StepName.OPEN_DISCUSSION))
    plan(state, *steps)
    yield say(f"discussion.{direction}", seat=(speakers or order)[0])


def _unmuted(state: State) -> Seats:
    muted = {seat for _, mutes in state.deck.abilities(Mutes) for seat in mutes.seats(state)}
    return tuple([seat for seat in state.alive if seat not in muted])


def speech(state: State, step: Step) -> Flow[None]:
    has_withdrawn = step.word == CAMPAIGN_SPEECH and step.seat not in state.standing
    if step.seat not in state.causes and not has_withdrawn:
        yield from _give_floor(state, step, step.word, (step.seat,), AskKind.SPEECH)


def open_discussion(state: State, step: Step) -> Flow[None]:
    """It is everybody's own turn to speak, so all that needs such a turn may be done in it."""
    yield from _give_floor(state, step, "discussion", _unmuted(state), AskKind.DISCUSSION)


def _give_floor(
    state: State, step: Step, question: str, speakers: Seats, kind: AskKind
) -> Flow[None]:
    in_discussion = question == _DISCUSSION_SPEECH or kind is AskKind.DISCUSSION
    claims, speaker_only = _claims(state, in_discussion)
    if question == CAMPAIGN_SPEECH:
        claims += (WITHDRAW_CLAIM,)
    answer = yield Ask(
        question,
        speakers,
        words=("done",),
        secret=False,
        kind=kind,
        claims=claims,
        speaker_only=speaker_only,
    )
    if answer.word in claims:
        claimant = answer.seat or speakers[0]
        own_turn = claimant in speakers or state.rules.out_of_turn_abilities
        plan(state, Step(answer.word, claimant, OWN_TURN if own_turn else ""), step)
    elif in_discussion and (fading := sorted(state.wounded.keys() & speakers)):
        plan(state, *[Step(StepName.ANNOUNCE_WOUND, seat) for seat in fading])


def _claims(state: State, in_discussion: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The claims on offer, and those of them that are for the speaker alone. Both are public."""
    claims: tuple[str, ...] = ()
    speaker_only: tuple[str, ...] = ()
    if wolves_may_self_destruct(state):
        claims = (SELF_DESTRUCT_CLAIM,)
    for _, claim in state.deck.abilities(Claim):
        if claim.allowed(state, in_discussion):
            claims += (claim.name,)
            if claim.speaker_only(state.rules):
                speaker_only += (claim.name,)
    return claims, speaker_only


def cut_day_short(state: State, costs_badge: bool) -> Iterator[PublicCue]:
    """Drop the day's remaining speeches and votes. A running election is put off."""
    state.record(Dropped(_REST_OF_DAY))
    yield say("day.cut_short")
    yield from stop_election(state, costs_badge)
