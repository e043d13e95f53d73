"""Suggesting a deck that suits the number of players, their experience and their station."""

from narrator.game.cues import say
from narrator.game.rules import Rules
from narrator.roles.boards import Cards
from narrator.settings.suggestions import LEVELS, Suggestion, suggest
from narrator.table.carriers import Carrier, can_tell, carrier_for_deck
from narrator.table.dialogue.conversation import Conversation
from narrator.table.room import Room
from narrator.table.setup import deck


def offer_suggestions(conversation: Conversation) -> None:
    """A no leads back to the levels."""
    room = conversation.room
    labels = {number: room.script.term(f"level.{level}") for number, level in enumerate(LEVELS, 1)}
    while number := conversation.pick(say("suggest.level"), labels):
        suggestion = suggestion_for(room, LEVELS[number - 1])
        line = "suggest.club_deck" if suggestion.rule_set else "suggest.deck"
        if conversation.confirm(say(line, count=room.players, roles=suggestion.cards)):
            take_suggestion(room, suggestion)
            return


def suggestion_for(room: Room, level: str) -> Suggestion:
    devices, seats = room.devices, tuple(range(1, room.players + 1))

    def is_playable(cards: Cards, rules: Rules) -> bool:
        need = carrier_for_deck(room.config.registry, cards, rules)
        return need is Carrier.COIN or can_tell(devices, need, seats)

    config = room.preferences.without_borrowed_rules()
    # Where phones are being served, the players may have yet to join.
    if devices.phones or can_tell(devices, Carrier.WORDS, seats):
        return suggest(config, room.players, level)
    return suggest(config, room.players, level, is_playable)


def take_suggestion(room: Room, suggestion: Suggestion) -> None:
    deck.drop_deck(room, roles=suggestion.cards, players=room.players)
    room.preferences.borrow_rules(suggestion.rule_set, {})
