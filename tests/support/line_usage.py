"""Which keys of a script the product can ever ask for.

A key is used if the source writes it out, or if it is among the keys that an f-string can come to.
Those are listed exactly, from the product's own data, so no pattern vouches for a dead line.
"""

import ast
import re
from functools import cache
from itertools import chain, product
from typing import get_args

from narrator.box.findings import Status
from narrator.game.abilities import Claim, Holding, Lends, OwnWin, SpareCards
from narrator.game.cues import Ask, AskKind, News, PrivateWindow, SecretKind, Whisper
from narrator.game.discussion import DIRECTIONS, SELF_DESTRUCT_CLAIM
from narrator.game.effects import SHOOT
from narrator.game.election import WITHDRAW_CLAIM
from narrator.game.night import waking_order
from narrator.game.role import Side
from narrator.game.rules import RULE_SETS, SETTINGS, spelt
from narrator.game.scores import HONOURS, SIDES
from narrator.game.story import SUSPECT, TRUST
from narrator.game.victory import NOBODY
from narrator.reference import entries
from narrator.roles import REGISTRY, ROLES
from narrator.roles.boards import BOARDS
from narrator.roles.knight import CHALLENGE
from narrator.script.commands import REMINDERS
from narrator.script.faults import plural_of
from narrator.script.names import NameFault
from narrator.script.pack import languages, load_script, shipped_packs
from narrator.script.source import LINE_TABLES
from narrator.script.wording import Script
from narrator.settings.schema import Config
from narrator.settings.suggestions import LEVELS
from narrator.table.day.questions import HINTS_BY_WORDS
from narrator.table.dialogue.host_prompts import HOST_ANSWERS
from narrator.table.dialogue.menus import (
    DISCIPLINE_MENU,
    GAME_MENU,
    MISSING_PLAYER_MENU,
    QUESTION_MENU,
    SOUND_MENU,
)
from narrator.table.events import Part
from narrator.table.night.open_wave import LOOK_ALIKES
from narrator.table.setup.board_menu import BOARD_GROUPS
from narrator.table.setup.choices import CHOICES
from narrator.table.setup.menu import CHANGE_MENU, SETUP_MENU
from narrator.table.setup.role_menu import ROLE_GROUPS
from narrator.table.setup.rule_menu import RULE_GROUPS
from narrator.table.sound_rig import MicrophoneWarning
from tests.support.needs import ROOT
from tests.support.random_games import Referee
from tests.support.scenarios import play, read_scenarios

# By the name of a call: the table of the key that it takes, and what goes before the key.
CALLS = {
    "say": ("public", ""),
    "Refused": ("public", "refused."),
    "private": ("private", ""),
    "term": ("terms", ""),
}
_DOCTOR_KEY = re.compile(r"(remedy|key_test)\.\w+")  # These keys also stand in tables.
# Between them, the random games and these scenarios ask every question and tell every secret.
GAMES = 400
OF_BORROWED_SKILLS = ROOT / "tests/game/scenarios/wolves-alone.txt"  # Chance seldom plays these.
# These f-strings fit some key, but they build a secret's key (see `_played`) or no key at all.
NOT_LISTED = {"{}.seat", "{}.role", "{}.kill", "{}.{}", "{}.{}.{}"}


@cache
def source_nodes():
    files = (ROOT / "narrator").rglob("*.py")
    return [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def templates(node):
    """What a string, an f-string or a choice between them can be, with {} for what is unknown."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return list(map("".join, product(*(templates(part) or ["{}"] for part in parts))))
        case ast.FormattedValue(value):
            return templates(value)
        case ast.IfExp(_, first, second):
            return templates(first) + templates(second)
    return []


def _pattern(template):
    return ".+".join(map(re.escape, template.split("{}")))


def _called_name(node):
    is_call = isinstance(node, ast.Call) and node.args
    return getattr(node.func, "attr", getattr(node.func, "id", "")) if is_call else ""


def calls():
    """Each call that takes a key: its table, a pattern for the key, and the details it is given."""
    for node in source_nodes():
        if (name := _called_name(node)) in CALLS:
            table, prefix = CALLS[name]
            given = {keyword.arg for keyword in node.keywords}
            yield from ((table, _pattern(prefix + t), given) for t in templates(node.args[0]))


def _given_as(name):
    """The strings that the source passes under a keyword, or assigns to that name."""
    for node in source_nodes():
        if isinstance(node, ast.keyword) and node.arg == name:
            yield from templates(node.value)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if getattr(target, "id", "") == name:
                yield from templates(node.value)


class _RecordingScript(Script):
    def private(self, line, /, **details):
        self.source.tables["used"].add(line)
        return super().private(line, **details)


def _opposite(value):
    if isinstance(value, bool):
        return not value
    return {"wolf": "good", "good": "wolf"}.get(value, value)


def _random_cues():
    for seed in range(GAMES):
        referee = Referee(seed, interruptions=0)
        while (cue := referee.game.next()) is not None:
            yield cue
            if isinstance(cue, Ask):
                referee.game.answer(referee.choose(cue))


@cache
def _steered():
    """The cues of the scenarios, and the actions that a player borrowed in them."""
    cues, games = [], []

    def watch(session):
        next_cue = session.next
        session.next = lambda: cues.append(next_cue()) or cues[-1]
        games.append(session.game)

    for scenario in read_scenarios(OF_BORROWED_SKILLS):
        play(scenario, watch=watch)
    acts = [act for game in games for act in game.state.acts]
    return cues, {act.action.id for act in acts if act.manner == "borrowed"}


@cache
def _played():
    """The questions, the private windows and the secrets' keys of many games."""
    english = load_script("en")
    script = _RecordingScript("en", english.source.without(set()), english.phrases)
    told = script.source.tables["used"] = set()
    asks, windows = {}, {}
    for cue in chain(_random_cues(), _steered()[0]):
        if isinstance(cue, Ask):
            asks[cue.id, cue.secret] = cue
        elif isinstance(cue, PrivateWindow):
            windows[cue.id] = cue
        elif isinstance(cue, Whisper | News):
            for whisper in getattr(cue, "whispers", [cue]):
                # A rare check may happen never to meet a wolf, so the opposite counts too.
                script.secret(whisper)
                script.secret(whisper._replace(value=_opposite(whisper.value)))
    return list(asks.values()), list(windows.values()), told


@cache
def _families():
    """By table and f-string, all that can stand in its gaps."""
    asks, windows, _ = _played()
    public = [ask for ask in asks if not ask.secret]
    turns = [turn for _, turn in waking_order(REGISTRY).values()]
    turn_lines = [turn.line_prefix for turn in turns]
    claims = [SELF_DESTRUCT_CLAIM, WITHDRAW_CLAIM, *(c.name for _, c in ROLES.abilities(Claim))]
    meetings = [turn.id for turn in turns if turn.news and turn.news.meeting]
    polls = [ask.id for ask in public if ask.kind is AskKind.BALLOT]
    hints = [*_given_as("hint"), *HINTS_BY_WORDS.values(), "seat", "must"]
    choices = [value for values in CHOICES.values() for value in values]
    choices.append("quick")  # The host's page shows it if it is set, but no menu offers it.
    own_wins = [win.winner for _, win in ROLES.abilities(OwnWin)]
    ways_to_win = ["good", *SETTINGS["win"], *own_wins]
    lent = [lends.ability for _, lends in ROLES.abilities(Lends)]
    holdings = [holding for _, holding in ROLES.abilities(Holding)]
    holdings += [ability for ability in lent if isinstance(ability, Holding)]
    by_day = (SHOOT, CHALLENGE)
    night_actions = [action for action in REGISTRY.actions.values() if action not in by_day]
    return {
        "private": {
            "holding.{}": [holding.id for holding in holdings],
            "own.{}": [action.seems or action.id for action in night_actions],
        },
        "public": {
            "about.{}": ROLES,
            "ask.{}": [ask.id for ask in public],
            "claim.{}": claims,
            "coin.ask.{}": [w.id for w in windows if w.tells and w.tells.kind != SecretKind.GROUP],
            "coin.{}": ROLES,
            "discipline.{}": REMINDERS,
            "discussion.{}": DIRECTIONS,
            "end.{}": ["good", "parity", "all", "no_villagers", "no_gods", *own_wins],
            "fault.{}": get_args(Part),
            "hearing.say.{}": hints,
            "hint.{}.voice": hints,
            "hint.night.{}": [window.id for window in windows],
            "hint.{}.keys": hints,
            "hint.{}.{}": list(product(hints, ("voice", "keys"))),
            "mended.{}": get_args(Part),
            "sound_check.warning.{}": get_args(MicrophoneWarning),
            "read_back.{}.{}": [(a.id, word) for a in public for word in (*a.words, "seats")],
            "refused.{}": [*_given_as("why_not"), *(ask.why_not for ask in asks)]
            + [f"no_{claim}" for claim in claims]
            + [*get_args(NameFault)],
            "set_aside.{}": [role.id for role, _ in ROLES.abilities(SpareCards)],
            "story.borrowed.{}": _steered()[1],
            "story.died.{}": REGISTRY.causes,
            "story.{}": [*REGISTRY.actions, SUSPECT, TRUST],
            "win.{}": ways_to_win,
            "lesson.win.{}": ways_to_win,
            "scores.honour.{}": HONOURS,
            "{}": [window.id for window in windows if not window.ask and window.id != "deal.seats"],
            "{}.meet": meetings,
            "{}.part": meetings,
            "{}.news": [turn.id for turn in turns if turn.news],
            "{}.opens": polls,
            "{}.sleep": turn_lines,
            "{}.veiled": [window.id for window in windows if window.ask],
            "{}.wake": turn_lines,
        },
        "terms": {
            "a_role.{}": ROLES,
            "board.{}": BOARDS,
            "group.{}": [*BOARD_GROUPS, *ROLE_GROUPS, *RULE_GROUPS],
            "level.{}": LEVELS,
            "brief.{}": ROLES,
            # The host's page offers "earlier" when there are other games to resume.
            "button.{}": [*claims, "earlier", *(word for ask in asks for word in ask.words)]
            + [ask.id for ask in public if ask.kind is AskKind.VOLUNTEERS],
            "gift.{}": [gift for ask in asks for gift in ask.gifts],
            "host.{}.{}": [(hint, word) for hint, words in HOST_ANSWERS.items() for word in words],
            "language.{}": languages(),
            "menu.{}": [
                *GAME_MENU,
                *MISSING_PLAYER_MENU,
                *QUESTION_MENU,
                *SOUND_MENU,
                *DISCIPLINE_MENU,
                *SETUP_MENU,
                *CHANGE_MENU,
            ],
            "keys.{}": [*hints, "idle", "wait", "secret", "night", "sound_check"],
            "pack.{}": shipped_packs("en"),
            "scores.{}": ["player", "games", *SIDES],
            "win.{}": ways_to_win,
            "option.{}": [value for value in choices if not isinstance(value, bool)],
            "prompt.{}": polls,
            "record.{}": polls,
            "reference.rules.{}": RULE_SETS,
            "reference.{}": [
                "own_boards",
                *(e.section for e in entries(load_script("en"), Config())),
            ],
            "role.{}": ROLES,
            "setting.{}": SETTINGS,
            "several.{}": [role.id for role in ROLES.values() if role.many],
            "side.{}": get_args(Side),
            "turn.{}": turn_lines,
            "value.{}": [spelt(value) for values in SETTINGS.values() for value in values],
            "value.{}.{}": [(key, spelt(value)) for key in SETTINGS for value in SETTINGS[key]],
            "winner.{}": ["good", "wolves", NOBODY, *own_wins],
        },
    }


@cache
def _used():
    asks, windows, told = _played()
    used = {("private", key) for key in (*told, *LOOK_ALIKES)}
    for table, families in _families().items():
        for template, fillings in families.items():
            gaps = [filling if isinstance(filling, tuple) else (filling,) for filling in fillings]
            used |= {(table, template.format(*gap)) for gap in gaps}
    in_calls = set()
    for node in source_nodes():
        if (name := _called_name(node)) in CALLS:
            table, prefix = CALLS[name]
            used |= {(table, prefix + template) for template in templates(node.args[0])}
            in_calls |= set(ast.walk(node.args[0]))
        elif name in ("_remark", "_shown_back"):  # These hand their arguments on to `private`.
            used |= {("private", text) for argument in node.args for text in templates(argument)}
    # A dotted string elsewhere, as in a table of lines, is a key unless it is a question's id.
    elsewhere = {
        n.value for n in source_nodes() if isinstance(n, ast.Constant) and n not in in_calls
    }
    keys = {text for text in elsewhere if isinstance(text, str) and "." in text}
    keys -= {cue.id for cue in (*asks, *windows)}
    return used | set(product(("public", "private"), keys))


def unused_lines(source):
    keys = {(t, plural_of(source, t, key)) for t in LINE_TABLES for key in source.tables[t]}
    return sorted(keys - _used())


def unexplained_templates(source):
    """F-strings that fit a key and are not listed, and listed ones that the source has lost."""
    keys = [key for table in LINE_TABLES for key in source.tables[table]]
    written = {t for node in source_nodes() for t in templates(node) if "{}" in t and "." in t}
    fitting = {t for t in written if any(map(re.compile(_pattern(t)).fullmatch, keys))}
    listed = {template for families in _families().values() for template in families}
    return sorted((fitting - NOT_LISTED) ^ (listed - {"{}"}))


def doctor_keys():
    """The keys of `[doctor]` that the source can ask for, each with the details it is given."""
    keys = {f"mark.{status}": set() for status in get_args(Status)}
    keys |= {f"warned.{warning}": set() for warning in get_args(MicrophoneWarning)}
    keys |= {f"subject.{part}": set() for part in get_args(Part)}
    files = [*(ROOT / "narrator/box").glob("*.py"), ROOT / "narrator/cli/doctor.py"]
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if _called_name(node) == "Sentence":
            given = {keyword.arg for keyword in node.keywords}
            keys |= {key: given for key in templates(node.args[0]) if "{}" not in key}
        elif _called_name(node) == "Finding":
            keys |= {f"subject.{subject}": set() for subject in templates(node.args[1])}
        elif isinstance(node, ast.Constant) and _DOCTOR_KEY.fullmatch(str(node.value)):
            keys.setdefault(node.value, set())
    return keys
