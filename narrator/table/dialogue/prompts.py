"""Questions as a phone shows them."""

from dataclasses import replace

from narrator.game.cues import Ask, AskKind
from narrator.script.lines import PublicLine
from narrator.script.wording import Script
from narrator.table.page_views import Option, Prompt


def page_text(line: PublicLine) -> str:
    return line.without_keys or line.text


def buttons(script: Script, *words: str) -> tuple[Option, ...]:
    return tuple(Option(word, script.term(f"button.{word}")) for word in words)


def prompt_for(script: Script, ask: Ask, text: str) -> Prompt:
    gifts = tuple(Option(gift, script.term(f"gift.{gift}")) for gift in ask.gifts)
    is_ballot = ask.kind is AskKind.BALLOT
    offered = (
        (Option("pass", script.term("button.abstain")),)
        if is_ballot
        else buttons(script, *ask.words)
    )
    # These are not read back, so the page has to ask "are you sure?".
    words = tuple(replace(button, grave=True) for button in offered)
    return Prompt(ask.id, text, words, ask.seats, ask.fewest, ask.most, gifts, ask.secret)
