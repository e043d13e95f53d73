"""Whether an answer fits its question, and if not, why."""

from narrator.game.abilities import Claim
from narrator.game.cues import HANDS, ORDERS, Answer, Ask, Detail, Say
from narrator.game.discussion import SELF_DESTRUCT_CLAIM
from narrator.game.election import WITHDRAW_CLAIM
from narrator.game.state import State

# A player who means "nothing from me" may use any of these, and the keypad has 1 and 0.
_STAND_INS = {
    Answer("pass"): ("no", "done"),
    Answer("no"): ("pass",),
    Answer(seats=(0,)): ("pass", "no"),
    Answer(seats=(1,)): ("yes",),
}


class Refused(Exception):
    """The answer is not allowed. The reason is a line of the script, under `refused`."""

    def __init__(self, reason: str, **details: Detail) -> None:
        super().__init__(reason)
        self.reason, self.details = reason, details

    @property
    def cue(self) -> Say:
        return Say(f"refused.{self.reason}", self.details)


def meant(answer: Answer, words: tuple[str, ...]) -> Answer:
    """The offered word that an answer stands for, or else the answer itself."""
    if answer.word not in words:
        for word in _STAND_INS.get(answer, ()):
            if word in words:
                return Answer(word)
    return answer


def fit(state: State, ask: Ask, answer: Answer) -> Answer:
    """The answer as the rules take it. Raises `Refused`."""
    word, seats = answer = meant(answer, ask.words)
    if word in ask.words and not seats:
        return answer
    if word in ORDERS:
        if ask.secret or ask.urgent:
            raise Refused("not_now")
        _check_seats(state, seats, 1, 1)
    elif word and _is_claim(state, word):
        _check_claim(state, ask, answer)
    elif word == HANDS and ask.countable:
        _check_offered(state, ask, seats, 0, len(ask.seats))
    elif ask.cards:
        raise Refused("card_not_offered")
    elif not ask.seats or (word and word not in ask.gifts):
        dodged = word == "pass" and ask.seats and not ask.words
        raise Refused("must_choose" if dodged else "not_an_answer")
    else:
        _check_offered(state, ask, seats, ask.fewest, ask.most)
        if ask.gifts and not word:
            raise Refused("which_gift")
    return answer if len(seats) < 2 else Answer(word, tuple(sorted(seats)))


def _is_claim(state: State, word: str) -> bool:
    claims = state.registry.roles.abilities(Claim)
    return word in (SELF_DESTRUCT_CLAIM, WITHDRAW_CLAIM, *(claim.name for _, claim in claims))


def _check_claim(state: State, ask: Ask, claim: Answer) -> None:
    if claim.word not in ask.claims:
        raise Refused(f"no_{claim.word}")
    if not claim.seats and len(ask.to) != 1:
        raise Refused("which_seat")
    _check_seats(state, seats := claim.seats or ask.to, 1, 1)
    if claim.word in ask.speaker_only and seats[0] not in ask.to:
        raise Refused("own_turn")
    if claim.word == WITHDRAW_CLAIM and seats[0] not in state.standing:
        raise Refused("not_running", seat=seats[0])


def _check_offered(state: State, ask: Ask, seats: tuple[int, ...], fewest: int, most: int) -> None:
    _check_seats(state, seats, fewest, most)
    for seat in seats:
        if seat not in ask.seats:
            raise Refused(ask.why_not, seat=seat)


def _check_seats(state: State, seats: tuple[int, ...], fewest: int, most: int) -> None:
    for seat in seats:
        if not 1 <= seat <= state.players:
            raise Refused("no_such_seat", number=state.players)
        if seat in state.causes:
            raise Refused("dead", seat=seat)
    if len(set(seats)) < len(seats):
        raise Refused("named_twice")
    if not fewest <= len(seats) <= most:
        raise Refused("how_many", count=fewest if len(seats) < fewest else most)
