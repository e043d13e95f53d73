"""A choice among spare cards: the key of each card, its prompts, and a player who becomes one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from narrator.game.cues import Ask, PrivateWindow, Seats, Whisper
from narrator.game.effects import changes_card
from narrator.game.night import waking_order
from narrator.game.opening import OWN_ROLE
from narrator.game.role import Registry, Role
from narrator.script.wording import Script
from narrator.table.dialogue.prompts import prompt_for
from narrator.table.page_views import Option, Prompt


def card_keys(ask: Ask, told: Iterable[Whisper]) -> dict[int, str]:
    """Cards are numbered as they were told, so each keeps its key while another is not on offer."""
    seen = [card for each in told if isinstance(each.value, tuple) for card in each.value]
    cards = dict.fromkeys([*(card for card in seen if isinstance(card, str)), *ask.cards])
    return {key: card for key, card in enumerate(cards, 1) if card in ask.cards}


def keys_text(script: Script, ask: Ask, keys: Mapping[int, str]) -> str:
    items = [script.term("card_key", number=key, a_role=card) for key, card in keys.items()]
    line = "prompt.cards_or_pass" if "pass" in ask.words else "prompt.cards"
    return script.private(line, items=script.term("list.between_clauses").join(items))


def phone_prompt(script: Script, ask: Ask, text: str) -> Prompt:
    """Any secret question as a phone shows it. A card's button has its name and its picture."""
    others = tuple([word for word in ask.words if word not in ask.cards])
    prompt = prompt_for(script, replace(ask, words=others), text)
    cards = [card_button(script, card) for card in ask.cards]
    return replace(prompt, options=(*cards, *prompt.options))


def card_button(script: Script, card: str) -> Option:
    return Option(card, script.term(f"role.{card}"), grave=True, role_id=card)


def gives_new_role(registry: Registry, window: PrivateWindow) -> bool:
    """Whether a player who is awake for this window leaves it with another card."""
    return bool(window.cards) and any(
        changes_card(role) and window.id in [question.id for question in turn.questions]
        for role, turn in waking_order(registry).values()
    )


def role_secrets(roles: Mapping[int, Role], seats: Seats) -> list[Whisper]:
    """Each of these players' card and its brief, as at the deal."""
    return [Whisper(OWN_ROLE.id, (seat,), roles[seat].id) for seat in seats]
