"""Every role. Each has a module of its own, which holds its whole rule and names it `ROLE`."""

from importlib import import_module

from narrator.game.registry import registry_of

# Decks are read out in this order, which also orders the roles within a stage of the night.
_MODULES = (
    "werewolf",
    "wolf_king",
    "white_wolf_king",
    "invisible_wolf",
    "elder_wolf",
    "lil_wolf",
    "ghost_rider",
    "lady_wolf",
    "gargoyle",
    "seer",
    "witch",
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
    "old_rogue",
    "feral_child",
    "villager",
)

REGISTRY = registry_of(
    [import_module(f"{__name__}.{module}").ROLE for module in _MODULES], filler="villager"
)
ROLES = REGISTRY.roles
