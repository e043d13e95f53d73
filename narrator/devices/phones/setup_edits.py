"""Checking what the host's page asks to change against the form that it was shown."""

from narrator.devices.phones.messages import (
    DeckRequest,
    EditRequest,
    FreeSeatRequest,
    MoveSeatRequest,
    PlayersRequest,
    Refusal,
    RemoveSeatRequest,
    SeatNameRequest,
    SettingRequest,
)
from narrator.script.names import BadName, Name, NameFault, Names
from narrator.table.events import (
    DeckSet,
    NameSet,
    PlayersSet,
    SeatFreed,
    SeatMoved,
    SeatRemoved,
    SettingSet,
    SetupEdit,
)
from narrator.table.page_views import SetupForm


def checked_edit(request: EditRequest, form: SetupForm) -> SetupEdit | Refusal | NameFault:
    """The event for the moderator, or the reason to refuse the request."""
    seats = range(1, form.players + 1)
    match request:
        case PlayersRequest(count=count):
            fits = form.fewest_players <= count <= form.most_players
            return PlayersSet(count) if fits else "host_bad_players"
        case SeatNameRequest(seat=seat, name=name) if seat in seats:
            return _name(seat, name.strip(), form)
        case MoveSeatRequest(seat=seat, to=to) if seat in seats and to in seats:
            return SeatMoved(seat, to)
        case RemoveSeatRequest(seat=seat) if seat in seats:
            return SeatRemoved(seat) if form.players > form.fewest_players else "host_bad_players"
        case FreeSeatRequest(seat=freed) if freed is None or freed in seats:
            return SeatFreed(freed)
        case DeckRequest(counts=counts):
            return _deck(counts, form)
        case SettingRequest(key=key, value=value):
            return _setting(key, value, form)
        case _:
            return "no_such_seat"


def _name(seat: int, name: str, form: SetupForm) -> NameSet | NameFault:
    if name:
        names = Names(tuple(Name(typed.partition("=")[0]) for typed in form.names))
        try:
            names.with_entry(seat, name)
        except BadName as bad:
            return bad.fault
    return NameSet(seat, name)


def _deck(counts: dict[str, int], form: SetupForm) -> DeckSet | Refusal:
    roles = [role.id for role in form.roles]
    if any(role not in roles or count < 0 for role, count in counts.items()):
        return "not_a_choice"
    if any(count > 1 and role not in form.repeatable for role, count in counts.items()):
        return "host_deck_repeats"
    spare = sum(extra for role, extra in form.spare_cards.items() if counts.get(role))
    if sum(counts.values()) - spare > (form.players or form.most_players):
        return "host_deck_too_large"
    return DeckSet(tuple(role for role in roles for _ in range(counts.get(role, 0))))


def _setting(key: str, value: str, form: SetupForm) -> SettingSet | Refusal:
    offered = {
        (setting.key, option.answer)
        for setting in (form.board, *form.settings, *form.house_rules)
        for option in setting.options
    }
    return SettingSet(key, value) if (key, value) in offered else "not_a_choice"
