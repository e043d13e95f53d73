"""The steps of a game. The agenda is a list of them, and a journal saves each as it finishes."""

from enum import StrEnum
from typing import NamedTuple


class StepName(StrEnum):
    """The values are part of the journal's format, so they never change. A role may add steps."""

    OPENING = "opening"
    DEAL = "deal"
    HAND_OUT_CARDS = "hand_out"
    KEY_IN_CARDS = "enrol"
    ENDING = "ending"

    NIGHTFALL = "nightfall"
    NIGHT_TURN = "turn"
    SETTLE_NIGHT = "morning"
    NAME_THE_DEAD = "dawn"
    DAWN_ANNOUNCEMENTS = "omens"

    CHECK_VICTORY = "judge"
    REVEAL_ROLE = "reveal"
    LAST_WORDS = "last_words"
    ORDER_SILENCE = "silence"
    SHOT = "shot"
    PASS_BADGE = "badge"
    ANNOUNCE_WOUND = "fade"
    DIE_OF_WOUND = "succumb"

    ELECTION = "election"
    NOMINATIONS = "nominations"
    CANDIDATE_SPEECHES = "hustings"
    WITHDRAW = "withdraw"
    WITHDRAWALS = "withdrawals"
    SHERIFF_VOTE = "sheriff_vote"

    DISCUSSION = "discussion"
    FIRST_SPEAKER = "first_speaker"
    SPEECH = "speech"
    OPEN_DISCUSSION = "open_discussion"
    EXILE_VOTE = "vote"
    OPEN_POLL = "poll"
    BALLOT = "ballot"
    COUNT = "count"
    EXILE_PAUSE = "exile_pause"

    CLAIM_SELF_DESTRUCT = "explode"
    SELF_DESTRUCT = "blast"
    WARN = "warn"
    REMOVE = "remove"


# A step's word may be one of these. They too are saved.
AFTER_EXILE = "exile"  # The chain of deaths began with an exile.
AT_DAWN = "dawn"  # The chain of deaths began with the night's dead.
FOR_A_TIE = "tie"  # The player is exiled because the vote was tied.
OWN_TURN = "own_turn"  # The claim was made when the claimant's ability may be used.


class Step(NamedTuple):
    """One short piece of business, such as one role's turn, one ballot or one shot."""

    name: str
    seat: int = 0
    word: str = ""
