"""What the journal keeps of a night besides its answers: the pack's picks, and the waves played."""

from collections import Counter
from collections.abc import Mapping

from narrator.game.cues import Answer, Ask, Seats
from narrator.saving.session import Session

# A pick is kept by its wolf's seat, or by a name if it was keyed on the shared station.
Picks = dict[int | str, Answer]

# Journals save notes under these names, followed by a night. Picks add a question and its seats.
_WAVES_NOTE, _PICKS_NOTE = "waves", "picks"


def waves_done(session: Session) -> int:
    view = session.view
    return int(session.notes.get(f"{_WAVES_NOTE} {view.night}", 0)) if view.dark else 0


def note_waves_done(session: Session, count: int) -> None:
    session.note(**{f"{_WAVES_NOTE} {session.view.night}": count})


def picks_note(session: Session, ask: Ask, picks: Picks) -> dict[str, dict[str, str]]:
    name = _name_for_picks(session.view.night, ask.id, ask.to)
    return {name: {str(picker): str(pick) for picker, pick in picks.items()}}


def saved_picks(session: Session, ask: Ask) -> Picks:
    saved = session.notes.get(_name_for_picks(session.view.night, ask.id, ask.to), {})
    return {int(by) if by.isdecimal() else by: Answer.of(pick) for by, pick in saved.items()}


def was_tied(session: Session, night: int, question: str, pack: Seats) -> bool:
    saved: Mapping[str, str] = session.notes.get(_name_for_picks(night, question, pack), {})
    counts = list(Counter(saved.values()).values())
    return counts.count(max(counts, default=0)) > 1


def _name_for_picks(night: int, question: str, pack: Seats) -> str:
    return " ".join(map(str, (_PICKS_NOTE, night, question, *pack)))
