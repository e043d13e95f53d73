"""Which function plays each step. The functions may be renamed; the steps' names are saved."""

from collections.abc import Mapping
from functools import cache

from narrator.game import (
    dawn,
    deaths,
    discipline,
    discussion,
    election,
    exile,
    night,
    opening,
    self_destruct,
    vote,
)
from narrator.game.abilities import OwnStep, PlayStep
from narrator.game.role import Registry
from narrator.game.steps import StepName

_COMMON_STEPS: dict[str, PlayStep] = {
    StepName.OPENING: opening.opening,
    StepName.DEAL: opening.deal,
    StepName.HAND_OUT_CARDS: opening.hand_out_cards,
    StepName.KEY_IN_CARDS: opening.key_in_cards,
    StepName.ENDING: opening.ending,
    StepName.NIGHTFALL: night.nightfall,
    StepName.NIGHT_TURN: night.night_turn,
    StepName.SETTLE_NIGHT: dawn.settle_night,
    StepName.NAME_THE_DEAD: dawn.name_the_dead,
    StepName.DAWN_ANNOUNCEMENTS: dawn.announcements,
    StepName.CHECK_VICTORY: deaths.check_victory,
    StepName.REVEAL_ROLE: deaths.reveal_role,
    StepName.LAST_WORDS: deaths.last_words,
    StepName.ORDER_SILENCE: deaths.order_silence,
    StepName.SHOT: deaths.shot,
    StepName.PASS_BADGE: deaths.pass_badge,
    StepName.ANNOUNCE_WOUND: deaths.announce_wound,
    StepName.DIE_OF_WOUND: deaths.die_of_wound,
    StepName.ELECTION: election.election,
    StepName.NOMINATIONS: election.nominations,
    StepName.CANDIDATE_SPEECHES: election.candidate_speeches,
    StepName.WITHDRAW: election.withdraw,
    StepName.WITHDRAWALS: election.withdrawals,
    StepName.SHERIFF_VOTE: vote.sheriff_vote,
    StepName.DISCUSSION: discussion.discussion,
    StepName.FIRST_SPEAKER: discussion.first_speaker,
    StepName.SPEECH: discussion.speech,
    StepName.OPEN_DISCUSSION: discussion.open_discussion,
    StepName.EXILE_VOTE: vote.exile_vote,
    StepName.OPEN_POLL: vote.open_poll,
    StepName.BALLOT: vote.ballot,
    StepName.COUNT: vote.count,
    StepName.EXILE_PAUSE: exile.pause,
    StepName.CLAIM_SELF_DESTRUCT: self_destruct.claim_self_destruct,
    StepName.SELF_DESTRUCT: self_destruct.self_destruct,
    StepName.WARN: discipline.warn,
    StepName.REMOVE: discipline.remove,
}


@cache
def step_functions(registry: Registry) -> Mapping[str, PlayStep]:
    """By saved name: the common steps, and those that roles add."""
    return _COMMON_STEPS | {step.name: step.play for _, step in registry.roles.abilities(OwnStep)}
