"""Roles written as data: random ones, and the scripts and registries that go with them."""

import tomllib
from functools import cache, lru_cache
from random import Random

from narrator.common.errors import UserError
from narrator.roles.written.definition import CHOICES
from narrator.roles.written.reading import read_definition
from narrator.script.pack import languages, load_script

# The rules keep every registry that they have met, so a long search draws from this many sets.
SETS = 600
NAMES = {"owl": "猫头鹰", "heron": "苍鹭", "otter": "水獭", "lynx": "猞猁", "doctor": "大夫"}
OPTIONS = {**CHOICES, "times": (1, 2, 3), "most": (1, 2, 3), "in_pack": (True, False)}


def definitions_in(text):
    """The definitions of some TOML, as `Setup.definitions` holds them."""
    tables = tomllib.loads(text)["role"].items()
    return tuple(read_definition(name, table, "role").as_json() for name, table in tables)


def random_definitions(random):
    """One to five legal roles. One of them may take the shipped Doctor's place."""
    return _set_of_definitions(random.randrange(SETS))


@cache
def _set_of_definitions(number):
    random = Random(f"definitions {number}")
    roles = random.sample(list(NAMES), random.randint(1, len(NAMES)))
    return tuple(_random_definition(random, role) for role in roles)


def _random_definition(random, role):
    """Each option is tried in turn, and is kept unless the role would then be refused."""
    table = {key: random.choice(OPTIONS[key]) for key in ("side", "effect")}
    table |= {"name": role.title(), "zh": {"name": NAMES[role]}}
    if table["side"] == "third":
        table["wins_with"] = random.choice(OPTIONS["wins_with"])
    if table["side"] == "wolf" and table["effect"] == "see_pack":
        table["in_pack"] = False
    definition = read_definition(role, table, "role")
    for key in random.sample([key for key in OPTIONS if key not in table], random.randint(2, 8)):
        try:
            wider = table | {key: random.choice(OPTIONS[key])}
            definition, table = read_definition(role, wider, "role"), wider
        except UserError:
            continue
    return definition.as_json()


def scripts_for(setup):
    """The script of each shipped language, with the lines of the setup's written roles."""
    return scripts_with(setup.definitions)


@lru_cache(maxsize=256)
def scripts_with(definitions):
    return [load_script(language, None, definitions) for language in languages()]
