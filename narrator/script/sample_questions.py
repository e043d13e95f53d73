"""The game's questions by name, so that hearing can be tried and measured outside a game."""

from dataclasses import replace

from narrator.game.cues import PASS, Answer
from narrator.game.discussion import DIRECTIONS
from narrator.game.night import waking_order
from narrator.game.role import Registry
from narrator.roles import REGISTRY
from narrator.script.expected import (
    DISCUSSION,
    EVERYONE,
    LIST_WORDS,
    OBJECT,
    READY,
    SPEECH,
    VOTE,
    VOTE_RESULT,
    Expected,
)

_YES_NO = ("yes", "no")
_POLLS = ("sheriff.vote", "sheriff.runoff", "exile.vote", "exile.runoff", "exile.revote")
_SPEECHES = ("command", "speech", "runoff.speech", "last_words", "order_prince.speech")
_YES_NO_ASKS = ("confirm", "death.bomb", "witch.save", "treasure_master.survive")
_VOLUNTEERS = ("sheriff.candidates", "sheriff.withdraw")


def sample_questions(players: int, registry: Registry = REGISTRY) -> dict[str, Expected]:
    """`seat`, `seats`, `yes-no`, `command`, a show of hands' result, and every ask id."""

    def seat(*topics: str, words: tuple[str, ...] = ("pass",)) -> Expected:
        return Expected(topics, words, numbers=players, players=players)

    def seats(*topics: str, words: tuple[str, ...] = LIST_WORDS) -> Expected:
        listed = seat(*topics, words=words)
        return replace(listed, several=True, is_list=True, beside_seats=("done",))

    def only(topic: str, words: tuple[str, ...]) -> Expected:
        return Expected((topic,), words, players=players)

    result = replace(seat(VOTE_RESULT, VOTE, words=("pass", "tie", "roll_call")), several=True)
    speech = Expected((SPEECH,), calls=("done", "pass", "explode", "duel"), players=players)
    turns = [turn for _, turn in waking_order(registry).values()]
    at_night = [question for turn in turns for question in turn.questions if question.picks]
    card = Expected(words=("pass", *registry.roles), players=players, takes_card=True)
    return {
        "seat": seat(VOTE),
        "seats": seats(*_VOLUNTEERS, VOTE_RESULT, words=(*LIST_WORDS, "tie")),
        "yes-no": Expected(words=_YES_NO, players=players, corrects=result),
        **dict.fromkeys(_SPEECHES, speech),
        "sheriff.speech": replace(speech, calls=(*speech.calls, "withdraw")),
        DISCUSSION: Expected((DISCUSSION,), calls=("done", "explode", "duel"), players=players),
        VOTE_RESULT: result,
        **dict.fromkeys(_POLLS, seat(VOTE)),
        **{ask: seat(ask) for ask in ("death.shoot", "sheriff.badge", "gift.check", "gift.poison")},
        **{ask.id: seat(ask.id) for ask in at_night},
        **{ask.id: replace(card, topics=(ask.id,)) for ask in at_night if ask.cards},
        **{ask: seat(ask, words=()) for ask in ("sheriff.start", "duel.target")},
        **{
            ask: seats(ask) for ask in (*_VOLUNTEERS, "deal.seats", "cupid.lovers", "magician.swap")
        },
        **{ask: seats(ask) for ask in ("dancer.dance", "pied_piper.charm")},
        "scapegoat.ban": seats("scapegoat.ban", words=(*LIST_WORDS, EVERYONE)),
        "order_prince.cancel": replace(
            seat("order_prince.cancel", words=(OBJECT, "no")), beside_seats=(OBJECT,)
        ),
        **{ask: only(ask, _YES_NO) for ask in _YES_NO_ASKS},
        "sheriff.direction": only("sheriff.direction", DIRECTIONS),
        "deal.ready": only(READY, ("done",)),
    }


def as_taken(answer: Answer, expected: Expected) -> Answer:
    """What the game would take or read back, on hearing this."""
    if expected.corrects and answer.word == "no" and answer.seats:
        return PASS if answer.seats == (0,) else Answer(seats=answer.seats)
    if expected.is_list and answer.word in ("done", "no"):
        return Answer(seats=answer.seats) if answer.seats else PASS
    return answer
