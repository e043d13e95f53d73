"""Roles in a settings file, a pack and a journal: their words, their mistakes and their page."""

import json
import re
from pathlib import Path

import pytest

from narrator.common.errors import UserError
from narrator.roles import definitions_for
from narrator.roles.written.definition import CHOICES, HIGHEST
from narrator.roles.written.wordings import WORDINGS
from narrator.saving.journal import Journal
from narrator.saving.records import saved_from
from narrator.saving.session import peek
from narrator.script.examples import call_examples
from narrator.script.pack import PACKS, language_folder, open_pack
from narrator.script.review import unheard
from narrator.script.role_clashes import MOST_ROLES
from narrator.script.sample_questions import sample_questions
from narrator.script.source import roles_in_folder
from narrator.settings.language import script_for
from narrator.settings.layers import from_assignments, load_config
from tests.support.command import narrator
from tests.support.needs import ROOT
from tests.support.written_roles import definitions_in

OWL = '[role.owl]\nside = "god"\neffect = "check"\nname = "Barn Owl"\nzh.name = "猫头鹰"\n'
DEAL = "werewolf,owl,villager,villager,villager"
SAVED = ROOT / "tests/fixtures/journal-v1-written-roles.jsonl"
PAGE = (ROOT / "docs/own-roles.md").read_text("utf-8")


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


@pytest.fixture
def config(tmp_path):
    return lambda text: written(tmp_path / "home/config.toml", text)


@pytest.fixture
def pack(tmp_path):
    return lambda text: written(tmp_path / "pack/roles.toml", text).parent


def loaded(*assignments):
    return load_config(from_assignments(assignments))


def texts(ran):
    assert ran.status == 0, ran.err
    return [line["text"] for line in ran.lines if "text" in line]


def test_the_pages_example_is_what_ships():
    (example,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    assert definitions_in(example) == definitions_for(("doctor", "lycan", "minion"))
    players, roles = re.search(r'narrator play --players (\d+) --roles "(.*?)"', PAGE).groups()
    assert narrator("simulate", "--players", players, "--roles", roles, "--games", 5).status == 0


def test_the_page_lists_every_key_value_placeholder_and_limit():
    cells = [line.split("|")[1:-1] for line in PAGE.splitlines() if line.startswith("| `")]
    rows = {key: row for row in cells for key in re.findall("`(.*?)`", row[0])}
    assert rows.keys() == {*CHOICES, *HIGHEST, "in_pack", *WORDINGS}
    for key, values in CHOICES.items():
        assert set(re.findall("`(.*?)`", rows[key][1])) == set(values)
    for key, highest in HIGHEST.items():
        assert rows[key][1].strip() == f"1 to {highest}"
    for key, wording in WORDINGS.items():
        assert set(re.findall("{(.*?)}", rows[key][2])) == {*wording.needs, *wording.may_name}
        assert int(rows[key][3]) == wording.most_characters
    assert f"{MOST_ROLES} roles" in PAGE


def test_no_shipped_pack_defines_a_role():
    packs = language_folder("en").parent / PACKS
    assert not [role for folder in packs.iterdir() for role in roles_in_folder(folder)]


def test_a_role_is_dealt_by_its_id_or_by_any_of_its_names(config):
    config(f'{OWL}[boards.friday]\nroles = "werewolf, owl"\nplayers = 5')
    roles = loaded("roles=wolf,barn owl,医生,2个狼裔,Minion,预言家", "players=9").roles
    assert roles == ("werewolf", "owl", "doctor", "lycan", "lycan", "minion", "seer")
    assert loaded("roles=猫头鹰").roles == ("owl",)
    assert "1 owl" in narrator("simulate", "--board", "friday", "--games", 5).out


def test_a_role_as_people_type_it(config):
    config(f"{OWL}times = 2")
    tidy = loaded().definitions
    config(
        '\ufeff[Role."OWL"]\r\nSide = " God"\r\nEFFECT = "Check"\r\nname = " Barn   Owl "\r\n'
        'times = "２"\r\n[Role.OWL.zh-CN]\r\nName = "猫头鹰"\r\n'
    )
    assert loaded().definitions == tidy


def test_a_hosts_doctor_takes_the_shipped_ones_place(config):
    config('[role.doctor]\nside = "villager"\neffect = "mute"\nname = "Quack"')
    assert loaded().registry.roles["doctor"].side == "villager"
    assert "The Quack counts as a villager" in narrator("roles", "doctor").out


def test_a_language_with_its_own_name_borrows_no_words(config):
    config(f'{OWL}wake = "Hoot!"\nsleep = "Hush."\nen.sleep = "Roost."')
    english, chinese = (script_for(loaded(f"language={code}")) for code in ("en", "zh"))
    said = [
        s.public(f"owl.{key}", {}).text for s in (english, chinese) for key in ("wake", "sleep")
    ]
    assert said == ["Hoot!", "Roost.", "猫头鹰请睁眼。", "猫头鹰请闭眼。"]


def test_the_recogniser_listens_for_what_a_name_sounds_like():
    parser = script_for(loaded()).parser(sample_questions(9)["command"])
    assert "lichen" in " ".join(call_examples(parser.sentences, parser.expected)).split()
    for name in ("lichen", "lycan"):
        assert str(parser.call(f"moderator what does the {name} do").answer) == "about lycan"


def test_braces_and_markup_stay_text(config):
    odd = "<b>{0.__class__}</b> {{x}} } {"
    config(
        '[role.owl]\nside = "god"\neffect = "check"\nname = "Owl {of} (Athens|"\n'
        f'question = "{odd}\\u001b[2J"\nresult_wolf = "{odd} ｛ Seat ｝!"'
    )
    said = texts(narrator("play", "--json", "--deal", DEAL, typed=["pass", "1"]))
    assert {"Owl {of} (Athens|, open your eyes.", f"{odd} [2J", f"{odd} player 1!"} <= set(said)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('efect = "kill"', "role.owl: unknown key 'efect'; did you mean 'effect'?"),
        ('effect = "protects"', "role.owl.effect: unknown value 'protects'; did you mean 'prot"),
        ("effect = [1]", "role.owl.effect: unknown value"),
        ('effect = "kill"\ntimes = 0', "owl.times: should be a whole number from 1 to 9, and is"),
        ("most = 2.5", "role.owl.most: should be a whole number from 1 to 20"),
        ("times = 1", "role.owl.times: is only for a role that names a player"),
        ('nights = "odd"', "role.owl.nights: is only for a role that has an effect"),
        ('effect = "kill"\nstops = "wolves"', "role.owl.stops: is only for"),
        ('effect = "kill"\nmost = 2', "role.owl.most: a role that wakes alone is dealt once"),
        ('effect = "kill"\nnights = "first"\ntimes = 2', "role.owl.times: a role that wakes only"),
        ('effect = "block"\nwakes = "last"', "role.owl.wakes: a block stops only"),
        ('told = "victim"\nwakes = "first"', "role.owl.wakes: the wolves have no victim yet"),
        ('told = "each_other"\neffect = "kill"', "role.owl.told: players who wake together"),
        ('told = "each_other"\nmost = 1', "role.owl.most: players who are told of each other"),
        ('told = "victim"\neffect = "see_pack"', "role.owl.told: a role that sees the pack"),
        ("in_pack = true", "role.owl.in_pack: only a wolf"),
        ('side = "third"', "role.owl.wins_with: a third party needs this"),
        ('side = "wolf"\nwins_with = "village"', "role.owl.wins_with: a wolf wins with"),
        ('side = "wolf"\neffect = "see_pack"', "role.owl.effect: a wolf in the pack knows"),
        ('SIDE = "god"', "role.owl: 'SIDE' is there twice"),
        ('wake = "Hoot"', "role.owl.wake: is never said"),
        ('about = " "', "role.owl.about: is empty"),
        ("about = 3", "role.owl.about: should be one text in quotes"),
        (f'zh.brief = "{"长" * 121}"', "role.owl.zh.brief: has 121 characters; shorten it to 120"),
        ('effect = "check"\nwake = "Wake, {seat}"', "owl.wake: unknown placeholder '{seat}'"),
        ('effect = "kill"\nstory = "Hit {taget}"', "'{taget}'; it may use {target} and {seat}"),
        ('effect = "kill"\ndeath = "Gone"', "role.owl.death: needs {seat} in it"),
        ('zh.effect = "kill"', "role.owl.zh.effect: is no wording; move it above"),
        ('zh.nmae = "鹰"', "role.owl.zh: unknown key 'nmae'; did you mean 'name'?"),
        ('words.name = "Owl"', "role.owl: 'words' is not a language code"),
        ('name = "seer"', "role.owl.name: 'seer' is also the name of the role seer"),
        ('zh.name = "医生"', "role.owl.zh.name: '医生' is also the name of the role doctor"),
        ('name = "Seven"', "role.owl.name: 'Seven' would be taken for an answer"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_mend(config, lines, message):
    usual = [line for line in ('side = "god"', 'name = "Owl"') if not lines.startswith(line[:6])]
    file = config("\n".join(["[role.owl]", *usual, lines]))
    complaint = narrator("roles").complaint
    assert f"{file}: role.owl" in complaint and message in complaint


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWL.replace("role.owl", "role.seer"), "role.seer: is a built-in role"),
        *(
            (OWL.replace("role.owl", f"role.{word}"), f"role.{word}: the moderator uses")
            for word in ("night", "wolf", "pass", "sheriff", "masons", "lovers", "roles")
        ),
        (OWL.replace("role.owl", 'role."猫头鹰"'), "'猫头鹰' cannot be an id"),
        (OWL.replace("role.owl", "roles.owl"), "a role's heading is [role.owl]"),
        (OWL.replace("role.owl", "owl"), "a role's heading is [role.owl]"),
        (OWL.replace("role.owl", "role"), "write each role as a table"),
        ('role = "seer"', "unknown setting 'role'; did you mean 'roles'?"),
        ('[role.owl]\nname = "Owl"', "role.owl: needs a side"),
        ('[role.owl]\nside = "god"', "role.owl: needs a name"),
        (OWL + OWL.replace("role.owl", "role.hawk"), "is also the name of the role owl"),
        (
            "".join(f'[role.r{n}]\nside = "god"\nname = "Spirit {n}"\n' for n in range(31)),
            "role.r30: at most 30 roles",
        ),
    ],
)
def test_a_role_that_cannot_stand_is_refused(config, text, message):
    file = config(text)
    complaint = narrator("roles").complaint
    assert str(file) in complaint and message in complaint


def test_a_role_in_both_the_file_and_the_pack_is_refused(config, pack):
    file = config(OWL)
    complaint = narrator("roles", "--pack", folder := pack(OWL)).complaint
    assert f"{folder / 'roles.toml'}: role.owl: is also defined in {file}" in complaint


def test_a_pack_that_cannot_be_read_is_blamed_and_not_its_role(pack):
    folder = pack(f"{OWL}oops")
    assert (
        "is not valid TOML" in narrator("simulate", "--deal", DEAL, "--set", f"pack={folder}").err
    )


def test_script_check_lists_each_faulty_role_and_script_say_speaks_a_sound_one(pack):
    folder = pack(f'{OWL}[public]\nnight.first = "Dusk."')
    assert narrator("script", "check", folder).status == 0
    said = narrator("script", "say", "owl.wake", "--pack", folder, "--set", "speaker=none")
    assert said.out == "Barn Owl, open your eyes.\n"
    pack(f'{OWL}times = 99\n[role.hawk]\nname = "Hawk"\n[public]\ndoctor.wake = "Up, Doc."')
    ran = narrator("script", "check", folder)
    assert ran.status == 1 and "3 to mend" in ran.out
    assert all(key in ran.out for key in ("owl.times", "hawk: needs a side", "[role.doctor]"))


def test_a_name_that_the_recogniser_lacks_is_pointed_out(pack):
    (finding,) = unheard(open_pack(pack(OWL), None), lambda words: ["barn"])
    assert finding.endswith("roles.toml: role.owl.name: the recogniser does not know 'barn'")


def test_configure_keeps_a_role_and_deals_it(config):
    file = config(f"# Ours\n{OWL}")
    assert narrator("configure", "roles=werewolf,猫头鹰", "players=5").status == 0
    assert loaded().roles == ("werewolf", "owl") and OWL in file.read_text("utf-8")
    assert "Barn Owl" in narrator("configure").out
    assert "unknown role 'owl'" in narrator("configure", "--unset", "role").complaint


def test_a_journal_holds_only_the_roles_that_are_dealt(config, tmp_path):
    config(OWL)
    for name, ids in (("owl", ["owl"]), ("doctor", ["doctor"]), ("seer", None)):
        journal = tmp_path / name
        narrator("play", "--json", "--deal", DEAL.replace("owl", name), "--journal", journal)
        saved = Journal.peek(journal)[0].get("definitions")
        assert (saved and [role["id"] for role in saved]) == ids


@pytest.mark.parametrize("in_pack", [False, True])
@pytest.mark.parametrize(
    "later",
    [
        None,
        OWL.replace("check", "kill").replace("Barn", "Night"),
        OWL.replace("check", "chekc"),
        OWL.replace("role.owl", "role.hawk"),
    ],
)
def test_a_game_plays_on_by_its_own_copy_of_the_role(config, pack, in_pack, later):
    settings = f'deal = "{DEAL}"\n' + (f"pack = {json.dumps(str(pack(OWL)))}\n" * in_pack)
    file = config(settings + OWL * (not in_pack))
    assert "Barn Owl, open your eyes." in texts(narrator("play", "--json", typed=["3"]))
    file = file.parent.parent / "pack/roles.toml" if in_pack else file
    if later is None:
        file.unlink()
    else:
        written(file, settings * (not in_pack) + later)
    if in_pack:
        config(f'deal = "{DEAL}"')
    ran = narrator("resume", "--json", typed=["1", "remove 1", "yes"])
    assert {"Player 1 is a wolf.", "Barn Owl, close your eyes."} <= set(texts(ran))
    assert "The Barn Owl checked player 1." in narrator("recap").out
    assert "猫头鹰验了一号。" in narrator("recap", "--language", "zh").out
    config("")
    assert "1 game" in narrator("scores").out.replace("one game", "1 game")


def test_a_saved_game_of_version_1_opens_with_no_file():
    saved = peek(SAVED)
    assert {json.loads(role)["effect"] for role in saved.setup.definitions} == {*CHOICES["effect"]}
    assert saved.is_over
    assert "The Heron swooped on" in narrator("recap", SAVED).out


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"effect": "teleport"}, {"flies": True}, {"words": {}}, {"times": "2"}],
)
def test_a_definition_from_a_later_narrator_asks_for_an_upgrade(change):
    first = Journal.peek(SAVED)[0]
    first["definitions"][0] |= change
    with pytest.raises(UserError, match="upgrade"):
        saved_from(Path("game"), [first])
