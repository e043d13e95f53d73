"""Browser pages have no keys, so nothing that they show speaks of any."""

import re
from pathlib import Path

import pytest

from narrator.script import review
from narrator.script.pack import languages, load_script, open_pack, shipped_packs
from narrator.script.samples import find_line, sample
from narrator.script.source import WITHOUT_KEYS
from narrator.script.without_keys import is_key_hint
from narrator.script.wording import PLACEHOLDER
from tests.support.needs import ROOT
from tests.support.night_phones import RecordedTable
from tests.support.table import scripted

SCRIPTS = [(code, pack) for code in languages() for pack in (None, *shipped_packs(code))]
KEY_TALK = re.compile(
    r"\b(key(s|ed|ing|pad|board)?|OK|station|press|backspace|digits|say (no|yes|done))\b"
    r"|(?<!小)键|按[零一二九确任数号出得]|输入(?!房间号|名字)|回车|退格|设备传|看设备|说还没有|说过",
    re.IGNORECASE,
)
# These name a part of the box that has failed or been mended, and ask for no answer on it.
ABOUT_THE_KEYPAD = {"fault.keypad", "fault.stuck_key", "mended.keypad", "mended.stuck_key"}
# These are for a station's own output, the command line or the script itself.
NOT_ON_PAGES = (
    *("private.prompt.", "private.chosen", "terms.keys."),
    *("terms.unfinished.no_such", "terms.reference.hint", "terms.numerals"),
)
# These are the names of settings and menu items of the box itself.
BOX_SETTINGS = ("terms.menu.tour", "terms.menu.station")
OWN_KEYBOARD = ("page.slide_on",)  # A page can be used with the keyboard of its own device.


def speaks_of_keys(texts):
    return any(KEY_TALK.search(PLACEHOLDER.sub("", text)) for text in texts)


def public_lines_with_keys(script):
    source = script.source
    return {
        key
        for key in source.tables["public"]
        if not is_key_hint(source, key)
        and speaks_of_keys(source.texts(WITHOUT_KEYS, key) or source.texts("public", key))
    }


@pytest.mark.parametrize(("language", "pack"), SCRIPTS)
def test_nothing_that_reaches_a_page_speaks_of_keys(language, pack):
    script = load_script(language, pack and Path(pack))
    assert public_lines_with_keys(script) == ABOUT_THE_KEYPAD
    others = [
        f"{table}.{key}"
        for table in ("private", "terms", "page")
        for key in script.source.tables[table]
        if speaks_of_keys(script.source.texts(table, key))
    ]
    allowed = (*NOT_ON_PAGES, *BOX_SETTINGS, *OWN_KEYBOARD)
    assert [key for key in others if not key.startswith(allowed)] == []


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("night", ["called", "together"])
def test_no_question_or_remark_of_a_night_and_a_day_speaks_of_keys(language, night):
    deal = "werewolf,wolf_king,merchant,cupid,witch,hunter,bomb_man,seer,villager,villager"
    policy = scripted(wolves_kill=[6])
    table = RecordedTable(policy, deal, language=language, night=night, rules="extended")
    table.until("exile.vote.opens").play()
    sent = [(name, given) for _, name, _, given in table.calls if given]
    shown = [given for name, given in sent if name in ("ask", "show")]
    shown += [given.prompt for name, given in sent if name == "ask_host"]
    shot = table.room.script.public("death.shoot.veiled", {"seat": 6})
    assert shot.without_keys in {each.text for each in shown}
    assert {each.text for each in shown if speaks_of_keys([each.text])} == set()


@pytest.mark.parametrize("language", languages())
def test_a_line_that_loses_its_wording_without_keys_is_noticed(language):
    script = load_script(language)
    lost = {"death.shoot.veiled", "claim.duel", "setup.ready", "station.look_away", "stop.box"}
    bare = script.source.without({(WITHOUT_KEYS, key) for key in lost})
    assert public_lines_with_keys(type(script)(language, bare, script.phrases)) > lost


@pytest.mark.parametrize(("language", "pack"), [each for each in SCRIPTS if each[1]])
def test_a_shipped_pack_brings_its_own_wordings_without_keys(language, pack):
    assert [*review.lost_page_wordings(open_pack(Path(pack), language))] == []


def test_a_line_carries_both_wordings_with_the_same_details(en, zh):
    line = en.public("deal.wake", {"role": "seer", "count": 1})
    assert line.text == "Seer, open your eyes, and key your own seat."
    assert line.without_keys == "Seer, open your eyes, and tell me your seat in secret."
    assert "your 2 seats" in en.public("deal.wake", {"role": "werewolf", "count": 2}).without_keys
    assert zh.public("claim.withdraw", {"seat": 2}).without_keys == "二号，请确认退水。"
    assert en.public("bear.roars", {}).without_keys == ""


@pytest.mark.parametrize(
    ("line", "is_hint"),
    [
        *((line, True) for line in ("hint.after.keys", "tour.keypad", "hearing.use_keys")),
        *((line, False) for line in ("setup.after", "bear.roars", "hint.night.wolves.kill")),
    ],
)
def test_a_key_hint_says_only_how_to_answer(en, zh, line, is_hint):
    assert en.public(line, {}).is_key_hint is zh.public(line, {}).is_key_hint is is_hint


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_reworded_line_never_gets_the_usual_wording_without_keys(write_pack, language):
    folder = write_pack(
        f'[pack]\nlanguage = "{language}"\n[public]\nstop.box = "Aus? Taste!"\n'
        'stop.program = "Ende? Taste!"\ndeal.wake = "{role}, Taste!"\n'
        '[without_keys]\nstop.program = "Ende?"'
    )
    script = load_script(None, folder)
    assert script.public("stop.box", {}).without_keys == ""
    assert script.public("deal.wake", {"role": "seer", "count": 1}).without_keys == ""
    assert script.public("stop.program", {}).without_keys == "Ende?"
    assert script.public("setup.ready", {}).without_keys == "Are you ready?"
    notes = review.lost_page_wordings(open_pack(folder, None))
    assert [note.split()[-1] for note in notes] == [
        "without_keys.stop.box",
        "without_keys.deal.wake",
    ]


def test_a_pack_of_the_first_release_keeps_its_own_words_on_the_pages():
    pack = open_pack(ROOT / "tests/fixtures/pack-v1-every-line", None)
    assert not pack.script.source.tables[WITHOUT_KEYS].keys() & pack.own.tables["public"].keys()


def test_a_wording_without_keys_may_need_details_that_rendering_ahead_lacks(write_pack):
    pack = '[public]\ntimer.more = "More."\n[without_keys]\ntimer.more = "{count} more."'
    script = load_script(None, write_pack(pack))
    assert script.public("timer.more", {}).text == "More."
    assert script.public("timer.more", {"count": 30}).without_keys == "30 more."


def test_wordings_without_keys_are_checked_as_their_public_lines_are(write_pack):
    pack = open_pack(
        write_pack(
            '[without_keys]\nstop.bxo = "Off?"\nstop.box = "{a_role}?"\nclaim.duel = "Sure?"\n'
            'seer.result.wolf = "Wolf!"\nbear.roars = ["Grr.", "Roar."]'
        ),
        None,
    )
    findings = [*pack.faults(), *review.unnamed_seats(pack)]
    assert [finding.partition("lines.toml: ")[2] for finding in findings] == [
        "without_keys.stop.bxo: unknown key 'stop.bxo'; did you mean 'stop.box'?",
        "without_keys.stop.box: unknown placeholder '{a_role}'; it may use none",
        "without_keys.seer.result.wolf: this key belongs in [private]",
        "without_keys.claim.duel: leaves out {seat}",
    ]


def test_a_wording_without_keys_can_be_previewed(en):
    assert find_line(en, "claim.withdraw") == ("public", "claim.withdraw")
    found = find_line(en, "without_keys.claim.withdraw")
    assert sample(en, *found) == ["Player 2, confirm that you withdraw."]
