"""Choosing a house rule. Each keeps its number whatever the deck, and is listed in one group."""

from narrator.game.cues import say
from narrator.game.relevant_rules import relevant_rules
from narrator.game.rules import NUMBER_LIMITS, SETTINGS, Value
from narrator.roles.boards import kinds_in
from narrator.settings.dealer import rules_for
from narrator.table.dialogue.conversation import Conversation
from narrator.table.dialogue.long_menus import Item, ask_number, pick_from_groups
from narrator.table.room import Room
from narrator.table.setup.deck import cards_if_legal

_LISTED = {
    "winning": ("win", "shot_before_win", "everyone_dead", "draw_after"),
    "day": (
        *("reveal_roles", "night_last_words", "shot_last_words", "dawn_shot_last_words", "tie"),
        *("runoff_voters", "self_destruct", "discussion"),
    ),
    "election": (
        *("sheriff", "election", "election_voters", "sheriff_speaks_last", "badge_lost_after"),
        *("campaign_order", "duel_in_election", "election_resumes_at", "poisoned_blast"),
    ),
    "night": (
        *("guard_wakes", "guard_plus_antidote", "witch_self_save", "witch_sees_victim"),
        *("both_potions", "pack_may_name", "first_night_kill"),
    ),
}
_THE_REST = "other_roles"
RULE_GROUPS = (*_LISTED, _THE_REST)
_GROUP_OF = {key: group for group, keys in _LISTED.items() for key in keys}


def house_rules_that_matter(room: Room) -> list[str]:
    roles = room.config.registry.roles
    deck = kinds_in(cards, roles) if (cards := cards_if_legal(room)) else roles
    return relevant_rules(roles, deck, rules_for(room.config))


def choose_house_rule(conversation: Conversation) -> None:
    """A rule's value is said only once the rule is picked."""
    room, term = conversation.room, conversation.room.script.term
    rules, relevant = rules_for(room.config), house_rules_that_matter(room)
    groups: dict[str, list[Item]] = {group: [] for group in RULE_GROUPS}
    for number, key in enumerate(SETTINGS, 1):
        if key in relevant:
            label, now = term(f"setting.{key}"), room.script.rule_value(key, getattr(rules, key))
            shown = term("menu.house_item", label=label, value=now)
            groups[_GROUP_OF.get(key, _THE_REST)].append(Item(key, number, label, shown=shown))
    labelled = {term(f"group.{group}"): items for group, items in groups.items()}
    rule = pick_from_groups(conversation, say("menu.topic", label=term("menu.house")), labelled)
    if rule and (value := _choose_value(conversation, rule)) is not None:
        room.say("menu.chosen", label=room.script.rule_value(rule.id, value))
        room.preferences.change(**{rule.id: value})


def _choose_value(conversation: Conversation, rule: Item) -> Value | None:
    script, values = conversation.room.script, SETTINGS[rule.id]
    labels = [script.rule_value(rule.id, value) for value in values]
    if limit := NUMBER_LIMITS.get(rule.id):
        # An item that is called 3 must not be item 2, so here the value is the number itself.
        labels, values = [labels[0], script.term("menu.a_number")], values[:1]
    number = conversation.pick(say("menu.topic", label=rule.shown), dict(enumerate(labels, 1)))
    if limit and number == len(labels):
        return ask_number(conversation, say("menu.how_many", number=limit), limit)
    return values[number - 1] if number else None
