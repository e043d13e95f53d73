"""Wording what each seat's phone keeps under "Your role" and "Your secrets"."""

from collections.abc import Iterator

from narrator.game.cues import Whisper
from narrator.game.night_preview import steps_after_waves
from narrator.game.opening import OWN_ROLE
from narrator.game.own_record import OwnChoice, OwnRecord, own_records
from narrator.game.story import story_for_the_dead
from narrator.saving.opinions import opinions_in
from narrator.saving.session import Session
from narrator.script.wording import Script
from narrator.table.night.notes import was_tied, waves_done
from narrator.table.page_views import OwnSecrets, RoleCard, Section
from narrator.table.record_pages import story_sections
from narrator.table.room import Room


def update_phones(room: Room, session: Session) -> None:
    """Give each seat's phone all that its player knows so far.

    Call this at public moments only, and in a decoy as in a live turn, since it takes some time.
    """
    if not (phones := room.devices.phones):
        return
    game, script = session.game, room.script
    steps = steps_after_waves(game, session.held, waves_done(session))
    followers = {}
    for seat, record in own_records(game, steps).items():
        if record.is_out and room.config.dead_follow:
            followers[seat] = record
        else:
            phones.remember(seat, _worded(script, session, seat, record))
    if followers:  # They come last, so that the living never wait for the story to be worded.
        cues = story_for_the_dead(game, steps, opinions_in(session.notes))
        followed = story_sections(script, cues, script.term("title.roles"))
        for seat, record in followers.items():
            phones.remember(seat, _worded(script, session, seat, record, followed))


def _worded(
    script: Script,
    session: Session,
    seat: int,
    record: OwnRecord,
    followed: tuple[Section, ...] = (),
) -> OwnSecrets:
    card = None
    if role := record.role:
        text = script.secret(Whisper(OWN_ROLE.id, (seat,), role)).text
        card = RoleCard(role, script.term(f"role.{role}"), text)
    nights = tuple(
        Section(
            script.term("title.night", number=night) if night else script.term("title.deal"),
            tuple(text for entry in entries for text in _lines(script, session, night, entry)),
        )
        for night, entries in enumerate(record.nights)
        if entries
    )
    holdings = tuple(script.private(f"holding.{holding}") for holding in record.holdings)
    return OwnSecrets(card, holdings, nights, followed)


def _lines(
    script: Script, session: Session, night: int, entry: Whisper | OwnChoice
) -> Iterator[str]:
    if isinstance(entry, Whisper):
        yield script.secret(entry).text
        return
    named, by_pack = entry.named, len(entry.by) > 1
    target = next(iter(named), None)
    if not entry.action:
        yield script.private("own_pack.passed" if by_pack else "own_pass")
    elif by_pack:
        yield script.private("own_pack.chose", target=target)
    else:
        yield script.private(
            f"own.{entry.action}",
            target=target,
            targets=named,
            gift=entry.gift,
            a_role=entry.gift,
        )
    if by_pack and was_tied(session, night, entry.question, entry.by):
        yield script.private("own_pack.by_lot")
