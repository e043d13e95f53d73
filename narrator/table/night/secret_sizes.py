"""How much a secret may hold. Only public facts go in, so a decoy is given as long as any other."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from narrator.game.abilities import JoinsWolves, PackMeetsAtNight
from narrator.game.cues import PrivateWindow, Secret, SecretKind, Whisper
from narrator.game.night import turns_of_deck
from narrator.game.opening import OWN_ROLE
from narrator.game.role import Role
from narrator.game.waves import windows_of_turn
from narrator.saving.session import Session
from narrator.script.wording import Script
from narrator.table.night.cards import gives_new_role

_SEATS_IN_A_SENTENCE = 4
_SENTENCES_A_LISTED_SEAT, _SENTENCES_BEFORE_A_LIST = 0.35, 0.4
_SENTENCES_A_CARD = 1  # It is named once in the secret, and once more with its key.
_NAMED_ROLE_SENTENCES = 1.5  # A secret in words names a seat and a role, which may both be long.
# A role takes this many sentences to tell. A wolf's may be shorter, but his pack is told after it.
_ROLE_SENTENCES, _PLAIN_WOLF_SENTENCES, _SENTENCES_A_WOLF = 2, 1.2, 0.35
_LETTERS_IN_A_SENTENCE, _LETTERS_A_WIDE_CHARACTER = 56, 4.3
_OWN_NIGHT_SENTENCES = 2


class Size(NamedTuple):
    sentences: float
    seats: int  # It names at most this many players, whose names take time too.


def deck_of(session: Session) -> list[Role]:
    return [session.game.registry.roles[card] for card in session.view.cards]


def is_pack(window: PrivateWindow) -> bool:
    """A group that also chooses is the pack."""
    return bool(window.tells and window.tells.kind is SecretKind.GROUP and window.picks)


def _wolves(deck: Sequence[Role]) -> list[Role]:
    return [role for role in deck if role.side == "wolf"]


def _role_sentences(script: Script, role: Role) -> float:
    """A host may have written a brief of any length."""
    text = script.secret(Whisper(OWN_ROLE.id, (), role.id)).text
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return (len(text) + wide * (_LETTERS_A_WIDE_CHARACTER - 1)) / _LETTERS_IN_A_SENTENCE


def role_size(script: Script, deck: Sequence[Role]) -> Size:
    """The longest of this deck's roles, with its brief."""
    return Size(max(_ROLE_SENTENCES, *(_role_sentences(script, role) for role in set(deck))), 0)


def deal_size(script: Script, deck: Sequence[Role]) -> Size:
    """Every seat is given as long as the longest telling in this deck needs."""
    wolves = _wolves(deck)
    usual = _PLAIN_WOLF_SENTENCES if all(wolf.many for wolf in wolves) else _ROLE_SENTENCES
    wolf = max([usual, *(_role_sentences(script, role) for role in set(wolves))])
    with_pack = wolf + len(wolves) * _SENTENCES_A_WOLF
    return Size(max(role_size(script, deck).sentences, with_pack), len(wolves))


def list_size(seats: int) -> Size:
    return Size(max(1, _SENTENCES_BEFORE_A_LIST + seats * _SENTENCES_A_LISTED_SEAT), seats)


def cards_size(cards: int) -> Size:
    return Size(1 + cards * _SENTENCES_A_CARD, 0)


def window_size(session: Session, window: PrivateWindow, night: int | None = None) -> Size:
    """The secret that the window declares, tonight or on another night."""
    assert window.tells
    match window.tells.kind:
        case SecretKind.GROUP:
            seats = len(_wolves(deck_of(session))) if is_pack(window) else window.strangers + 1
            return Size(max(1, seats / _SEATS_IN_A_SENTENCE), seats)
        case SecretKind.SEATS:
            return list_size(_most_listed(session, window.tells, night or session.view.night))
        case SecretKind.CARDS:
            return cards_size(window.cards)
        case SecretKind.WORDS:
            return Size(_NAMED_ROLE_SENTENCES, 1)
        case _:
            return Size(1, 1)


def _most_listed(session: Session, secret: Secret, night: int) -> int:
    """News lists the seats that its turn has picked so far. Any other list is of the pack."""
    view = session.view
    for _, turn in turns_of_deck(session.game.registry, view.cards):
        if turn.news and turn.news.secret == secret:
            return min(night * sum(question.picks for question in turn.questions), view.players - 1)
    return sum(role.side == "wolf" or bool(role.get(JoinsWolves)) for role in deck_of(session))


def new_role_size(script: Script, session: Session, windows: Sequence[PrivateWindow]) -> Size:
    """What follows a choice that may change its player's card. It is nothing after any other."""
    if any(gives_new_role(session.game.registry, window) for window in windows):
        return role_size(script, deck_of(session))
    return Size(0, 0)


def night_size(session: Session, night: int) -> Size:
    """All that one player may have been told in a night: his own turn, and any long news."""
    own, news = [Size(0, 0)], []
    for _, turn in turns_of_deck(session.game.registry, session.view.cards):
        for window in windows_of_turn(session.game, turn):
            is_long = window.tells and window.tells.kind in (SecretKind.SEATS, SecretKind.CARDS)
            meets = is_pack(window) and night == 1 and not is_told_at_deal(session, window.tells)
            if is_long or meets:
                own.append(window_size(session, window, night))
        if turn.news and turn.news.secret.kind is SecretKind.SEATS:
            news.append(window_size(session, PrivateWindow("", tells=turn.news.secret), night))
    # A player who changes his card may be told both the cards and the pack.
    sizes = [*sorted(own)[-2:], *news]
    return Size(
        _OWN_NIGHT_SENTENCES + sum(size.sentences for size in sizes),
        sum(size.seats for size in sizes),
    )


def is_told_at_deal(session: Session, group: Secret | None) -> bool:
    view = session.view
    if view.own_cards or any(role.get(PackMeetsAtNight) for role in deck_of(session)):
        return False
    turns = (turn for _, turn in turns_of_deck(session.game.registry, view.cards))
    return any(q.tells == group for turn in turns if turn.known_at_deal for q in turn.questions)
