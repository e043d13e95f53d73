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

REGISTRY = registry_of(
    [import_module(f"{__name__}.{module}").ROLE for module in _MODULES], filler="villager"
)
ROLES = REGISTRY.roles
