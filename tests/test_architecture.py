"""What keeps secrets by construction and is beyond import-linter, which sees only imports."""

import ast

from narrator.roles import ROLES
from tests.support.needs import ROOT

TABLE = ROOT / "narrator" / "table"
SECRETS = ("secrets_by_night", "whispers", "held", "part_of", "roles_by_seat", "roles_at_dawn")


def files_that_use(*attributes):
    return {
        path.relative_to(TABLE).as_posix()
        for path in TABLE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in attributes
    }


def test_the_table_never_reads_the_secret_state():
    assert files_that_use("state") == set()


def test_only_the_night_package_reads_a_players_secrets():
    assert {name.split("/")[0] for name in files_that_use(*SECRETS)} == {"night"}


def test_only_privacy_throws_input_away():
    assert files_that_use("discard") == {"room/privacy.py"}


def test_no_cue_is_told_apart_by_how_its_id_is_spelt():
    assert files_that_use("startswith", "endswith", "partition") == {
        "prerender.py",  # It sorts the script's keys by their groups.
        "public_game.py",  # It finds saved notes by their names.
        "setup/stations.py",  # It tells a number pad from the keypad by the station's name.
    }


def test_a_role_names_no_other_role_and_the_rules_name_none():
    """A pair names its partner, and `villager` is also the name of a side."""
    folder = ROOT / "narrator"
    files = dict.fromkeys((folder / "game").glob("*.py"), ())
    for role in ROLES.values():
        if (path := folder / "roles" / f"{role.id}.py").exists():
            files[path] = role.id, role.partner
    named = {
        (path.name, node.value)
        for path, own in files.items()
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and node.value in ROLES.keys() - {*own, "villager"}
    }
    assert len(files) > 80
    assert named == set()
