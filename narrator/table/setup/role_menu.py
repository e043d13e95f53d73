"""Adding roles to the deck and taking them out, each in exchange for a Villager."""

from narrator.game.abilities import OutsidePack
from narrator.game.cues import say
from narrator.game.role import Role
from narrator.game.turns import Turn
from narrator.roles.boards import Cards, in_reading_order
from narrator.script.expected import Expected
from narrator.settings.dealer import cards_for
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.long_menus import Item, pick_from_groups, pick_item
from narrator.table.room import Room
from narrator.table.setup import deck

ROLE_GROUPS = ("pack", "lone_wolves", "night_gods", "other_gods", "villagers", "third_parties")


def add_roles(conversation: Conversation) -> None:
    room = conversation.room
    title = say("menu.topic", label=room.script.term("menu.add_role"))
    while picked := pick_from_groups(conversation, title, _to_add(room), numbers_are_shared=False):
        role, specials = room.config.registry.roles[picked.id], _specials(room)
        added = _handful(role, is_all=role.id not in specials)
        if fault := deck.fault_in(room, specials + added, room.players):
            room.announcer.say(fault)
        else:
            deck.take_cards(room, specials + added, room.players)
            room.say("deck.added", roles=added)


def remove_roles(conversation: Conversation) -> None:
    """A role keeps its number for as long as the menu is open."""
    room, roles = conversation.room, conversation.room.config.registry.roles
    title = say("menu.topic", label=room.script.term("menu.remove_role"))
    dealt = _items(room, tuple(dict.fromkeys(in_reading_order(_specials(room), roles))))
    while picked := pick_item(conversation, title, [i for i in dealt if i.id in _specials(room)]):
        role, left = roles[picked.id], list(_specials(room))
        removed = _handful(role, is_all=left.count(role.id) == _fewest(role))
        for card in removed:
            left.remove(card)
        if not (fault := deck.fault_in(room, tuple(left), room.players)):
            deck.take_cards(room, tuple(left), room.players)
            room.say("deck.removed", roles=removed)
        elif fault == say("deck.full"):
            room.say("deck.spare_goes_too", role=role.id)
        else:
            room.announcer.say(fault)


def _to_add(room: Room) -> dict[str, list[Item]]:
    """A role keeps its number in its group, however the deck changes."""
    roles, dealt = room.config.registry.roles, _specials(room)
    every = deck.specials_of(room, tuple(roles))
    return {
        room.script.term(f"group.{group}"): [
            item
            for item in _items(room, tuple(card for card in every if _group(roles[card]) == group))
            if _has_room(roles[item.id], dealt.count(item.id))
        ]
        for group in ROLE_GROUPS
    }


def _items(room: Room, cards: Cards) -> list[Item]:
    names = room.script.parser(Expected()).sentences.names_of_roles()
    return [
        Item(card, number, room.script.term(f"role.{card}"), tuple(names.get(card, ())))
        for number, card in enumerate(cards, 1)
    ]


def _group(role: Role) -> str:
    if role.side == "wolf":
        return "lone_wolves" if role.get(OutsidePack) else "pack"
    if role.side == "god":
        chooses = any(question.picks for turn in role.get(Turn) for question in turn.questions)
        return "night_gods" if chooses else "other_gods"
    return "villagers" if role.side == "villager" else "third_parties"


def _has_room(role: Role, count: int) -> bool:
    return count < role.copies[1] if role.copies else role.many or not count


def _fewest(role: Role) -> int:
    return role.copies[0] if role.copies else 1


def _handful(role: Role, is_all: bool) -> Cards:
    """The first and the last cards of a role come and go together, and with any partner."""
    if not is_all:
        return (role.id,)
    return (role.id,) * _fewest(role) + ((role.partner,) if role.partner else ())


def _specials(room: Room) -> Cards:
    return deck.specials_of(room, cards_for(room.config) or ())
