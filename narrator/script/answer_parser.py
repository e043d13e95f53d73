"""From the terms of a sentence to the answer that it gives, if it gives one.

A sentence is an answer only if all of it can be accounted for. A missed answer costs a few seconds,
and a remark that is taken for one can cost a player his life in the game.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from narrator.game.cues import Answer
from narrator.game.rules import MOST_PLAYERS
from narrator.script.expected import Expected
from narrator.script.lexicon import UNKNOWN, Kind, Term

MOST_UNKNOWN_WORDS = 3
_ANYWHERE = Kind.HESITATIONS | Kind.PAUSE | Kind.NAME | Kind.JOINERS | Kind.CONCLUSIONS
_PADDING = _ANYWHERE | Kind.BEFORE | Kind.AFTER | Kind.CHOOSING
_SHOWS_CHOICE = Kind.CHOOSING | Kind.CHOSEN
_IDLE = Kind.HESITATIONS | Kind.PAUSE
_LEADS_ON = Kind.JOINERS | Kind.CORRECTIONS | Kind.NEGATIONS
# Beside seats these words add nothing, as in "yes, two" and "a tie between three and five".
_IDLE_BESIDE_SEATS = {"yes", "tie"}


@dataclass(frozen=True)
class Parsed:
    answer: Answer | None = None
    sure: bool = True  # An answer that was guessed from among unknown words has to be confirmed.
    is_remark: bool = False  # It is known to be a question, a refusal or other talk.
    may_go_on: bool = False  # It ends in a word such as "and".


NOT_UNDERSTOOD, REMARK = Parsed(), Parsed(is_remark=True)


def parse_answer(terms: Sequence[Term], expected: Expected) -> Parsed:
    terms = _without_reason(terms)
    if _is_question(terms):
        return REMARK
    terms, concluded = _conclusion(terms)
    terms = _with_one_sense(_with_ranges_filled(terms) if expected.several else terms)
    if any(term.meaning is None and term.is_any(Kind.REMARKS) for term in terms):
        return REMARK
    earlier, terms = _last_correction(terms)
    if (sorted_out := _affirmed_and_denied(terms)) is None:
        return REMARK
    affirmed, denied = sorted_out
    if not affirmed:
        return REMARK if denied else NOT_UNDERSTOOD
    if expected.several:
        affirmed = [*(m for m in _still_listed(earlier, terms) if m not in denied), *affirmed]
    answer = _as_answer(affirmed, expected)
    if answer is None or set(affirmed) & set(denied):
        return NOT_UNDERSTOOD
    unknown = _unknown_words(terms, answer) if answer.seats else _unknown_beside_word(terms, answer)
    if unknown is None or unknown > MOST_UNKNOWN_WORDS:
        return NOT_UNDERSTOOD
    guessed = concluded or unknown > 0
    last = next(t for t in reversed(terms) if t.meaning is not None or not t.is_any(_IDLE))
    is_half_a_tie = "tie" in affirmed and len(answer.seats) < 2
    may_go_on = is_half_a_tie or (last.is_any(_LEADS_ON) and last.meaning is None)
    return Parsed(answer, not guessed, may_go_on=may_go_on)


def _meanings(terms: Sequence[Term]) -> list[int | str]:
    return [term.meaning for term in terms if term.meaning is not None]


def _is_question(terms: Sequence[Term]) -> bool:
    spoken = [term for term in terms if not term.is_any(_ANYWHERE | Kind.CORRECTIONS)]
    if spoken and spoken[0].meaning is None and spoken[0].is_any(Kind.QUESTION_OPENERS):
        return True
    return any(term.meaning is None and term.is_any(Kind.QUESTIONS) for term in terms)


def _without_reason(terms: Sequence[Term]) -> Sequence[Term]:
    """In "seven, because he lied about four", the answer ends at "because"."""
    for at, term in enumerate(terms):
        if term.is_any(Kind.REASONS) and _meanings(terms[:at]):
            return terms[:at]
    return terms


def _conclusion(terms: Sequence[Term]) -> tuple[Sequence[Term], bool]:
    """In "four has been lying, so four", the answer starts at "so". Says if anything was cut."""
    for at in reversed(range(len(terms))):
        if terms[at].is_any(Kind.CONCLUSIONS) and _meanings(terms[at:]):
            return terms[at:], not all(term.is_any(_ANYWHERE) for term in terms[:at])
    return terms, False


def _with_one_sense(terms: Sequence[Term]) -> list[Term]:
    """Decide what a word with two parts to play is doing here.

    "Okay" is a yes only by itself. "No" is a correction if another answer follows it. Mandarin's
    不是 denies a seat that follows at once, and is a no if there is a pause.
    """
    firm = [
        term for term in terms if term.meaning is not None and not term.is_any(Kind.HESITATIONS)
    ]
    decided: list[Term] = []
    for at, term in enumerate(terms):
        later = terms[at + 1 :]
        follows = next((t for t in later if t.meaning is not None or t.is_any(Kind.PAUSE)), None)
        if term.is_any(Kind.NEGATIONS) and (term.meaning or term.is_any(Kind.CORRECTIONS)):
            if follows and isinstance(follows.meaning, int):
                # After another seat it could be either "seven, not eight" or "seven, no, eight".
                is_ambiguous = any(isinstance(m, int) for m in _meanings(decided))
                decided.append(Term(None, Kind.REMARKS if is_ambiguous else Kind.NEGATIONS))
                continue
            term = Term(term.meaning, term.kinds & ~Kind.NEGATIONS)
        is_correction = any(t.is_any(Kind.CORRECTIONS) for t in decided) and _meanings(decided)
        is_idle = (
            term.is_any(Kind.HESITATIONS) and firm and not (is_correction and not _meanings(later))
        )
        affirmed, _ = _affirmed_and_denied(later) or ([], [])
        corrects = term.is_any(Kind.CORRECTIONS) and set(affirmed) - {term.meaning, "yes", "done"}
        decided.append(Term(None, term.kinds) if is_idle or corrects else term)
    return decided


def _with_ranges_filled(terms: Sequence[Term]) -> list[Term]:
    filled: list[Term] = []
    for at, term in enumerate(terms):
        low, high = (
            next(reversed(_meanings(terms[:at])), None),
            next(iter(_meanings(terms[at:])), None),
        )
        is_range = term.is_any(Kind.RANGES)
        if (
            is_range
            and isinstance(low, int)
            and isinstance(high, int)
            and low < high <= MOST_PLAYERS
        ):
            filled += map(Term, range(low + 1, high))
        else:
            filled.append(term)
    return filled


def _last_correction(terms: Sequence[Term]) -> tuple[Sequence[Term], Sequence[Term]]:
    """What was taken back, and what was said in its place."""
    for at in reversed(range(len(terms))):
        term = terms[at]
        if not (term.is_any(Kind.CORRECTIONS) and _meanings(terms[:at])):
            continue
        # In "yes, no", the word that corrects is the new answer too.
        if term.meaning is not None and all(isinstance(m, str) for m in _meanings(terms[:at])):
            return terms[:at], terms[at:]
        if term.meaning is None and (_affirmed_and_denied(terms[at:]) or ([], []))[0]:
            return terms[:at], terms[at:]
    return (), terms


def _affirmed_and_denied(terms: Sequence[Term]) -> tuple[list[int | str], list[int | str]] | None:
    """A negation reaches the next answer and those joined to it. None if it reaches nothing."""
    affirmed: list[int | str] = []
    denied: list[int | str] = []
    negated = just_denied = joined = False
    for term in terms:
        if term.meaning is not None:
            just_denied, negated = negated or (just_denied and joined), False
            (denied if just_denied else affirmed).append(term.meaning)
            joined = False
        elif term.is_any(Kind.NEGATIONS):
            negated = True
        elif term.is_any(Kind.JOINERS):
            joined = True
    return None if negated else (affirmed, denied)


def _still_listed(earlier: Sequence[Term], later: Sequence[Term]) -> list[int | str]:
    """A correction with one new seat replaces only the last of a list. Any other replaces all."""
    if not earlier:
        return []
    before, last_part = _last_correction(earlier)
    affirmed, _ = _affirmed_and_denied(last_part) or ([], [])
    listed = [m for m in (*_still_listed(before, last_part), *affirmed) if isinstance(m, int)]
    first = next(at for at, term in enumerate(later) if term.meaning is not None)
    if any(term.is_any(Kind.JOINERS) for term in later[:first]):  # As in "wait, and nine".
        return [*listed]
    new = _meanings(later)
    return (
        [*listed[:-1]] if len(new) == 1 and isinstance(new[0], int) and new[0] not in listed else []
    )


def _as_answer(meanings: Sequence[int | str], expected: Expected) -> Answer | None:
    named = [meaning for meaning in meanings if isinstance(meaning, int)]
    seats = tuple(named if expected.secret else dict.fromkeys(named))
    words = {meaning for meaning in meanings if isinstance(meaning, str)}
    if seats and not expected.numbers:
        return None
    if seats:
        words -= _IDLE_BESIDE_SEATS
        if words - set(expected.beside_seats) or (len(seats) > 1 and not expected.several):
            return None
    elif "pass" in words:
        words -= {"no", "done", "yes"}  # As in "no, nobody", and 没人上警.
    return Answer("".join(words), seats) if len(words) < 2 else None


def _unknown_words(terms: Sequence[Term], answer: Answer) -> int | None:
    """How many words around the seats are unknown, or None if one of them spoils the answer.

    Some are put up with if a phrase such as "I vote for" shows that a choice is being made. None is
    straight after a seat, where it would make "two slices" or "two is lying".
    """
    if _may_have_lost_a_seat(terms):
        return None
    chooses = any(term.is_any(_SHOWS_CHOICE) for term in terms)
    last = max(at for at, term in enumerate(terms) if term.meaning is not None)
    unknown, after_seat, chosen = 0, False, False
    for at, term in enumerate(terms):
        if term.meaning is not None:
            after_seat, chosen = isinstance(term.meaning, int), False
        elif term.is_any(Kind.PAUSE | Kind.JOINERS | Kind.NEGATIONS):
            after_seat = False
        elif term.is_any(Kind.CORRECTIONS) and not term.is_any(_PADDING):
            if at > last:  # "Six, no" has taken its answer back.
                return None
        elif after_seat and not chosen and not term.is_any(_ANYWHERE | Kind.AFTER):
            return None
        elif not term.is_any(_PADDING):
            unknown += 1
        elif after_seat and term.is_any(Kind.CHOSEN):
            chosen = True
    return unknown if chooses or not unknown else None


def _may_have_lost_a_seat(terms: Sequence[Term]) -> bool:
    """An unknown word beside "and" is likely to be a seat that was misheard."""
    return any(
        UNKNOWN in pair and any(term.is_any(Kind.JOINERS) for term in pair)
        for pair in pairwise(terms)
    )


def _unknown_beside_word(terms: Sequence[Term], answer: Answer) -> int | None:
    """Unknown words may only follow an answer that stands by itself, as in "no, you misheard"."""
    places = [at for at, term in enumerate(terms) if term.meaning is not None]
    first, last = places[0], places[-1]
    if any(t.is_any(Kind.CORRECTIONS) and not t.is_any(_PADDING) for t in terms[last + 1 :]):
        return None if answer.word != "no" else 0
    known = _PADDING | Kind.CORRECTIONS | Kind.NEGATIONS
    unknown = [at for at, t in enumerate(terms) if t.meaning is None and not t.is_any(known)]
    if not unknown:
        return 0
    if terms[first].is_any(Kind.HESITATIONS):
        return None
    if unknown[0] < first:  # "We'll head left" chooses, whereas "two slices left" does not.
        chooses = any(term.is_any(Kind.CHOOSING) for term in terms[:first])
        return len(unknown) if chooses and answer.word not in ("yes", "no") else None
    stands_alone = answer.word in ("yes", "no") or terms[first + 1].is_any(Kind.PAUSE)
    return len(unknown) if stands_alone else None
