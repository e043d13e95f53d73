"""Every role. Each has a module of its own, which holds its whole rule and names it `ROLE`.

A few more ship as data, in `written`, and a host may write his own in the same way.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from narrator.game.engine import Setup
from narrator.game.registry import registry_of
from narrator.game.role import Registry, RoleSet
from narrator.roles.written.reading import from_json, shipped_definitions
from narrator.roles.written.rule import role_of

# Decks are read out in this order, which also orders the roles within a stage of the night.
_MODULES = (
    "werewolf",
    "wolf_king",
    "white_wolf_king",
    "invisible_wolf",
    "elder_wolf",
    "lil_wolf",
    "ghost_rider",
    "nightmare",
    "blood_moon",
    "eclipse_consort",
    "white_werewolf",
    "lady_wolf",
    "wolf_witch",
    "gargoyle",
    "mechanical_wolf",
    "masque",
    "treasure_master",
    "seer",
    "psychic",
    "pure_maiden",
    "witch",
    "poisoner",
    "demon_hunter",
    "dreamweaver",
    "guard",
    "hunter",
    "idiot",
    "knight",
    "merchant",
    "bomb_man",
    "cupid",
    "magician",
    "graveyard_keeper",
    "bear",
    "mute_elder",
    "crow",
    "order_prince",
    "dancer",
    "masked_man",
    "village_elder",
    "scapegoat",
    "thief",
    "cursed_fox",
    "pied_piper",
    "tanner",
    "old_rogue",
    "feral_child",
    "half_blood",
    "mason",
    "villager",
)

_FILLER = "villager"
_SHIPPED = tuple(role.as_json() for role in shipped_definitions())
CODED_ROLES = RoleSet(import_module(f"{__name__}.{module}").ROLE for module in _MODULES)


def registry_with(definitions: Iterable[str]) -> Registry:
    """The shipped roles and these, each of which takes the place of any role with its id."""
    return _registry(tuple([each for each in definitions if each not in _SHIPPED]))


def registry_for(setup: Setup) -> Registry:
    return registry_with(setup.definitions)


def definitions_for(cards: Iterable[str], own: Iterable[str] = ()) -> tuple[str, ...]:
    """What a journal must hold for a deck to be played without any file."""
    dealt, by_id = set(cards), {from_json(each).id: each for each in (*_SHIPPED, *own)}
    return tuple([each for role, each in by_id.items() if role in dealt])


@cache  # The rules cache by a registry's identity, so the same roles must give the same one.
def _registry(definitions: tuple[str, ...]) -> Registry:
    written = [role_of(from_json(each)) for each in (*_SHIPPED, *definitions)]
    roles = {role.id: role for role in (*CODED_ROLES.values(), *written)}
    return registry_of(sorted(roles.values(), key=lambda role: role.id == _FILLER), _FILLER)


REGISTRY = registry_with(())
ROLES = REGISTRY.roles
