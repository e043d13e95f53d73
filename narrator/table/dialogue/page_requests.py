"""Asking the table about pages that want a seat, or want to be the host's."""

from collections.abc import Callable
from functools import partial

from narrator.game.cues import DONE, YES, Answer, say
from narrator.table.dialogue.question import YES_NO, Question, checked_verdict
from narrator.table.events import MoveWanted, PageRequest
from narrator.table.ports import Phones
from narrator.table.room import Room

_OBJECTION_SECONDS = 8


class PageRequests:
    def __init__(self, room: Room, ask: Callable[[Question], Answer]) -> None:
        self._room, self._ask = room, ask

    def settle(self) -> None:
        """A request stays among the notices while it is asked about, so it can be taken back."""
        room = self._room
        while room.notices.requests and (phones := room.devices.phones):
            request, allowed = room.notices.requests[0], False
            try:
                if isinstance(request, MoveWanted):
                    allowed = self._ask(self._move_question(request)) == YES
                else:
                    allowed = self._may_host(request)
            finally:
                if is_standing := self._is_standing(request):
                    room.notices.requests.popleft()
                    _tell_page(phones, request, allowed)
            if not is_standing:
                room.say("phones.request_dropped")
            elif not allowed:
                room.say("phones.stays")
            elif isinstance(request, MoveWanted):
                room.say("phones.moved", seat=request.seat)
            else:
                room.say("phones.hosted")

    def _is_standing(self, request: PageRequest) -> bool:
        """Another page may have asked for the same since, and the table was not asked about it."""
        return any(each is request for each in self._room.notices.requests)

    def _move_question(self, move: MoveWanted) -> Question:
        return Question(
            say("phones.move", seat=move.seat),
            hint="yes_no",
            words=YES_NO,
            check=partial(checked_verdict, self._room, (move.seat,)),
            by_voice=False,
            gathered=lambda: not self._is_standing(move),
            must_be_heard=True,
            in_menu=True,
        )

    def _may_host(self, request: PageRequest) -> bool:
        """A box with nothing to answer on could never get a host, so there silence is a yes."""
        room, ends_at = self._room, None
        can_be_answered = (
            room.devices.can_hear or room.authority.has_shared_keys() or room.host.is_present
        )

        def is_over() -> bool:
            nonlocal ends_at
            ends_at = ends_at or room.now() + _OBJECTION_SECONDS * room.config.pace
            is_silent = not can_be_answered and room.now() >= ends_at
            return is_silent or not self._is_standing(request)

        cue = say("phones.host" if can_be_answered else "phones.host_unless")
        question = Question(
            cue, hint="yes_no", words=YES_NO, gathered=is_over, must_be_heard=True, in_menu=True
        )
        return self._ask(question) in (YES, DONE)


def _tell_page(phones: Phones, request: PageRequest, allowed: bool) -> None:
    if isinstance(request, MoveWanted):
        phones.settle_move(request.seat, allowed)
    else:
        phones.settle_host(allowed)
