"""Questions as a phone shows them."""

from dataclasses import replace

from narrator.game.cues import Ask
from narrator.script.wording import Script
from narrator.table.page_views import Option, Prompt


def buttons(script: Script, *words: str) -> tuple[Option, ...]:
    return tuple(Option(word, script.term(f"button.{word}")) for word in words)


def prompt_for(script: Script, ask: Ask, text: str) -> Prompt:
    gifts = tuple(Option(gift, script.term(f"gift.{gift}")) for gift in ask.gifts)
    # These are not read back, so the page has to ask "are you sure?".
    words = tuple(replace(button, grave=True) for button in buttons(script, *ask.words))
    return Prompt(ask.id, text, words, ask.seats, ask.fewest, ask.most, gifts, ask.secret)
