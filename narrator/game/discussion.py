"""The order of speakers, and a speech."""

from collections.abc import Iterator

from narrator.game.cues import Ask, Flow, Say, say
from narrator.game.facts import plan
from narrator.game.state import State, Step

DIRECTIONS = ("clockwise", "counterclockwise")


def discussion(state: State, _: Step) -> Flow[None]:
    if not (sheriff := state.sheriff):
        first = state.night_dead[0] + 1 if state.night_dead else state.draw("speaker", state.alive)
        yield from _line_up(state, first, "clockwise")
        return
    direction = (yield Ask("sheriff.direction", (sheriff,), words=DIRECTIONS)).word
    if state.rules.sheriff_speaks_last:
        yield from _line_up(state, sheriff + (1 if direction == "clockwise" else -1), direction)
    else:
        plan(state, Step("first_speaker", sheriff, direction))


def first_speaker(state: State, step: Step) -> Flow[None]:
    if step.seat != state.sheriff:  # he was put out between his two choices
        plan(state, Step("discussion"))
        return
    answer = yield Ask("sheriff.start", (step.seat,), state.alive)
    yield from _line_up(state, answer.seats[0], step.word)


def _line_up(state: State, first: int, direction: str) -> Iterator[Say]:
    stride, muted = 1 if direction == "clockwise" else -1, state.hit("mute")
    order = sorted(state.alive, key=lambda seat: (seat - first) * stride % len(state.cards))
    speakers = [seat for seat in order if seat != muted]
    plan(state, *[Step("speech", seat, "speech") for seat in speakers])
    yield say(f"discussion.{direction}", seat=speakers[0])


def speech(state: State, step: Step) -> Flow[None]:
    if step.seat in state.causes:
        return
    rules, in_discussion = state.rules, step.word == "speech"
    claims = ("explode",) * state.may_self_destruct
    if state.may_duel and (in_discussion or rules.out_of_turn_abilities):
        claims += ("duel",)
    answer = yield Ask(
        step.word,
        (step.seat,),
        (),
        ("done",),
        claims=claims,
        open_floor=rules.out_of_turn_abilities,
    )
    if answer.word in claims:
        claimant = answer.seat or step.seat
        own_turn = claimant == step.seat or rules.out_of_turn_abilities
        plan(state, Step(answer.word, claimant, "own_turn" * own_turn), step)
    elif in_discussion and step.seat in state.wounded:
        plan(state, Step("fade", step.seat))
