"""From the words after the moderator's name to a command, or to a question about the game."""

from collections.abc import Sequence

from narrator.game.cues import ORDERS, Answer
from narrator.script.lexicon import UNKNOWN, Kind, Term
from narrator.script.sentences import ABOUT

# A question often holds several keywords, as "how do the wolves win?" does. The first here counts.
_QUESTIONS_BY_RANK = (
    *("how_to_win", "yesterdays_vote", "last_vote", "more_time", "time_left", ABOUT, "my_role"),
    *("roles", "whose_turn", "who_sheriff", "status", "help", "earlier", "repeat"),
)
# These change nothing in the game, so they are obeyed even among a few unknown words.
_HARMLESS = {*_QUESTIONS_BY_RANK, "pause", "resume", "louder", "softer", "faster", "slower"}
_MOST_UNKNOWN_WORDS = 4
_REVERSIBLE = ("undo", "done")  # These bear one unknown word, and other orders none.
TAKE_A_SEAT = (*ORDERS, "explode", "duel", "withdraw")


def parse_call(terms: Sequence[Term]) -> Answer | None:
    words = list(dict.fromkeys(t.meaning for t in terms if isinstance(t.meaning, str)))
    if (word := _foremost(words)) is None:
        return None
    rest = [term for term in terms if term.meaning is None]
    # "Who is not dead?" still asks, whereas "don't pause" orders nothing.
    only_asks = _command(word) in _QUESTIONS_BY_RANK and word not in ("repeat", "more_time")
    if not only_asks and any(term.is_any(Kind.NEGATIONS) for term in rest):
        return None
    if _command(word) in _HARMLESS:
        days = [t.meaning for t in terms if t.is_any(Kind.DAYS) and isinstance(t.meaning, int)]
        # "Is four alive?" asks, whereas "four is dead" only tells.
        names_seat = any(isinstance(t.meaning, int) and not t.is_any(Kind.DAYS) for t in terms)
        asks = any(term.is_any(Kind.QUESTIONS) for term in rest) or _opens_question(terms)
        if rest.count(UNKNOWN) > _MOST_UNKNOWN_WORDS or (names_seat and not asks):
            return None
        return Answer(word, tuple(days[-1:]) if word == "last_vote" else ())
    # "Did four self-destruct?" and "don't remove four" must do nothing.
    is_doubtful = any(term.is_any(Kind.QUESTIONS | Kind.REMARKS) for term in rest)
    if is_doubtful or rest.count(UNKNOWN) > (word in _REVERSIBLE) or _opens_question(terms):
        return None
    seats = tuple(dict.fromkeys(t.meaning for t in terms if isinstance(t.meaning, int)))
    fewest, most = int(word in ORDERS), int(word in TAKE_A_SEAT)
    return Answer(word, seats) if fewest <= len(seats) <= most else None


def _opens_question(terms: Sequence[Term]) -> bool:
    opening = next((term for term in terms if not term.is_any(Kind.HESITATIONS)), UNKNOWN)
    return opening.meaning is None and opening.is_any(Kind.QUESTION_OPENERS)


def _command(word: str) -> str:
    return word.partition(" ")[0]


def _foremost(words: list[str]) -> str | None:
    """The one thing that is asked for. Two orders in one sentence are neither."""
    orders = [word for word in words if _command(word) not in _QUESTIONS_BY_RANK]
    questions = [word for word in words if word not in orders]
    if questions and (not orders or any(_command(word) == ABOUT for word in questions)):
        return min(questions, key=lambda word: _QUESTIONS_BY_RANK.index(_command(word)))
    return orders[0] if len(orders) == 1 else None
