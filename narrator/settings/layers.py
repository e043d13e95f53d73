"""Gathering settings: flags, then `NARRATOR_*` variables, then a TOML file."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, cast, get_args, get_origin

from pydantic import ValidationError

from narrator.common import paths
from narrator.common.errors import UserError, quoted, unknown
from narrator.common.files import read_toml
from narrator.common.limits import check_name, check_number, check_path
from narrator.common.text import name_of, plain
from narrator.game.rules import NUMBER_LIMITS, RULE_SETS, SETTINGS, Value, spelt
from narrator.script.pack import language_named, pack_roles
from narrator.script.source import ROLE, RoleTable, take_roles
from narrator.settings.dealer import cards_for
from narrator.settings.own_roles import Definitions, gathered, refuse_misplaced_role
from narrator.settings.remembered import (
    SettingsFile,
    remembered_values,
    save_changes,
    still_in_force,
)
from narrator.settings.schema import KEYS, Config

CONFIG_VERSION = 1
_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_TABLE_KEYS = (
    *("language", "pack", "blind", "voting", "station", "night", "night_turns", "timers"),
    *("turn_seconds", "first_turn_seconds", "hold_seconds", "speech_seconds", "last_words_seconds"),
    *("discussion_seconds", "names", "dead_follow"),
)
_LISTS = ("names", "roles", "deal", "spare", "buttons")  # Their entries are checked one by one.
_CARD_KEYS = ("roles", "deal", "spare", "boards")
_BOX_DEFAULTS = {"keypad": "4x4", "number_pads": True}

# A layer maps each setting to its value and the place that the value came from.
Layer = dict[str, tuple[object, str]]


def load_config(
    flags: Layer | None = None,
    file: Path | None = None,
    saved: Mapping[str, object] | None = None,
    saved_roles: Definitions = (),
) -> Config:
    """`saved` and `saved_roles` are the settings and the roles of a game that is being resumed."""
    file = file or _default_file()
    merged: Layer = {}
    for layer in (
        *_stored_layers(file),
        _layer(saved or {}, "the saved game: "),
        _environment(),
        flags or {},
    ):
        merged = _overlaid(merged, layer)
    tables = cast(list[RoleTable], merged.pop(ROLE, ([], ""))[0])
    in_pack, pack_error = _roles_of_pack(merged)
    definitions = gathered([*tables, *in_pack], None if saved is None else saved_roles)
    try:
        config = _validated(merged, definitions)
    except UserError as error:
        # The cards may name a role that is gone, or that lies in a pack which cannot be read.
        merged = {key: entry for key, entry in merged.items() if key not in _CARD_KEYS}
        if saved is None and not pack_error:
            raise
        config = _validated(merged, definitions)
        if saved is None:
            raise pack_error or error from None
    if config.box:
        config = _validated(_layer(_BOX_DEFAULTS, "") | merged, definitions)
    if saved is None:  # A resumed game already has its cards, so they need no check.
        _check_cards(config, merged)
    return config.model_copy(update={"file": file})


def table_settings(config: Config) -> dict[str, object]:
    """The table's settings for the journal. Devices are left out, since they may differ later."""
    settings = config.model_dump(include=config.model_fields_set & {*_TABLE_KEYS}, mode="json")
    if config.pack and config.pack.is_dir():
        settings["pack"] = str(config.pack.resolve())
    return settings


def changed(config: Config, **changes: object) -> Config:
    """The config with some settings changed, as the menu does it."""
    house = {key: changes.pop(key) for key in changes.keys() & SETTINGS.keys()}
    return config.model_copy(update={"house": config.house | house, **changes})


def remember(config: Config, /, **changes: object) -> None:
    """Keep what was changed at the table for next time, if the disk allows."""
    file = config.file
    written: Layer = {}
    with suppress(UserError):  # The file is read again, since it may have been edited meanwhile.
        written = _file_layer(file) if file else {}
    save_changes(_remembered(), changes, SettingsFile(file, _values(written)))


def from_assignments(assignments: tuple[str, ...]) -> Layer:
    pairs = [assignment.replace("＝", "=").partition("=") for assignment in assignments]
    for key, equals, _ in pairs:
        if not equals:
            raise UserError(f"--set needs KEY=VALUE, and got {quoted(key)}")
    return _layer({key: value for key, _, value in pairs}, "--set ")


def _roles_of_pack(layer: Layer) -> tuple[list[RoleTable], UserError | None]:
    """A pack that cannot be read stops only the commands that need it, so its error is returned."""
    if not isinstance(named := layer.get("pack", (None,))[0], str | Path):
        return [], None
    language = language_named(layer["language"][0]) if "language" in layer else None
    try:
        return pack_roles(cast(Path, _tidied("pack", named, layer["pack"][1])), language), None
    except UserError as error:
        return [], error


def _overlaid(farther: Layer, nearer: Layer) -> Layer:
    """Merge two layers, with `nearer` taking priority.

    If `nearer` chooses the cards, the cards and the number of players in `farther` are dropped.
    """
    chosen = _card_choices(nearer)
    if len(chosen) > 1:
        first, second = (nearer[key][1] for key in chosen[:2])
        raise UserError(f"{first} and {second} both choose the cards; keep one of them")
    outdated = (*_card_choices(farther), "players", "spare") if chosen else ()
    return {key: entry for key, entry in farther.items() if key not in outdated} | nearer


def _card_choices(layer: Layer) -> list[str]:
    given = {key: layer[key][0] for key in ("board", "roles", "deal") if key in layer}
    if name_of(str(given.get("deal"))) in ("box", "cards"):
        del given["deal"]  # These two values say how to deal, and do not choose the cards.
    return [key for key, value in given.items() if value]


def _check_cards(config: Config, layer: Layer) -> None:
    """Check the cards here, where an error can still name the file or flag that chose them."""
    for key in _card_choices(layer):
        try:
            cards_for(config)
        except UserError as error:
            own = config.boards.get(config.board or "")
            placed = own and str(error).startswith(own.place)
            raise UserError(str(error) if placed else f"{layer[key][1]}: {error}") from None


def _layer(values: Mapping[str, object], where: str, extra: tuple[str, ...] = ()) -> Layer:
    layer: Layer = {}
    for written, value in values.items():
        if (key := name_of(written)) not in (valid := (*SETTINGS, *KEYS, *extra)):
            raise UserError(where + unknown("setting", written, valid))
        layer[key] = value, where + key
    return layer


def _environment() -> Layer:
    names = {f"NARRATOR_{key.upper()}": key for key in (*SETTINGS, *KEYS)}
    return {key: (os.environ[name], name) for name, key in names.items() if os.environ.get(name)}


def _default_file() -> Path | None:
    if named := os.environ.get("NARRATOR_CONFIG"):
        return paths.expanded(named)
    try:
        return usual if (usual := paths.home() / "config.toml").exists() else None
    except OSError:
        paths.check_home()
        return usual  # The folder is sound, so reading the file will name the cause.


def _stored_layers(file: Path | None) -> list[Layer]:
    """The settings file, and over it what the menu has changed since the file last did."""
    written = _file_layer(file) if file else {}
    remembered = still_in_force(_remembered(), SettingsFile(file, _values(written)))
    return [written, _layer(remembered, "the menu: ")]


def _values(layer: Layer) -> dict[str, object]:
    return {key: value for key, (value, _) in layer.items()}


def _remembered() -> dict[str, object]:
    """The menu's saved changes, or none if any of them is not valid."""
    try:
        _validated(_layer(values := remembered_values(), ""))
    except UserError:
        return {}
    return values


def _file_layer(file: Path) -> Layer:
    roles = take_roles(file, document := read_toml(file))
    for key, value in document.items():
        refuse_misplaced_role(file, key, value)
    layer = _layer(document, f"{file}: ", ("version", "boards"))
    if roles:
        layer[ROLE] = roles, str(file)
    version, place = layer.pop("version", (CONFIG_VERSION, ""))
    if plain(str(version)) != str(CONFIG_VERSION):
        raise UserError(
            f"{place} is {quoted(version)}, and this narrator reads {CONFIG_VERSION}; upgrade it"
        )
    for key in ("pack", "vosk_model"):
        value, place = layer.get(key, (None, ""))
        # `Path.exists` raises an error for a name that is too long, or in a closed folder.
        if isinstance(value, str) and os.path.exists(file.parent / value):  # noqa: PTH110
            layer[key] = file.parent / value, place
    return layer


def _validated(layer: Layer, definitions: Definitions = ()) -> Config:
    values: dict[str, Any] = {"house": _house(layer), "definitions": definitions}
    for key, (value, place) in layer.items():
        if key == "boards":
            values[key] = _boards(value, place)
        elif key not in SETTINGS:
            values[key] = _tidied(key, value, place)
    try:
        return Config.model_validate(values, context=definitions)
    except ValidationError as error:
        first = error.errors()[0]
        key, *inner = map(str, first["loc"] or [""])
        places = {place.rpartition(": ")[0] for _, place in layer.values()} - {"", "the menu"}
        place = layer[key][1] if key in layer else ", ".join(sorted(places)) or "settings"
        place = ".".join((place, *inner[:2])) if key == "boards" else place
        why = first["msg"].removeprefix("Value error, ")
        if first["type"] not in ("value_error", "missing"):
            why = f"{why.replace('Input s', 's')}, and is {quoted(first['input'])}"
        raise UserError(f"{place}: {why}") from None


def _tidied(key: str, value: object, place: str) -> object:
    kind = Config.model_fields[key].annotation
    if key == "rules":
        return _one_of(value, tuple(RULE_SETS), place)
    if kind is bool:
        return _one_of(value, (True, False), place)
    if get_origin(kind) is Literal and key != "keypad":
        return _one_of(value, get_args(kind), place)
    if not isinstance(value, str):
        return value
    kinds, text = {kind, *get_args(kind)}, value.strip()
    if Path in kinds:
        check_path(text, place)
        return paths.expanded(text)
    if {int, float} & kinds or key == "players":
        check_number(text, place)
        return plain(text)
    if key not in _LISTS:
        check_name(text, place)
    return text


def _one_of(value: object, allowed: tuple[Value, ...], place: str) -> Value:
    by_name = {spelt(option): option for option in allowed}
    name = name_of(str(value))
    if (name := name if name in by_name else _TRUTHS.get(name, name)) in by_name:
        return by_name[name]
    if allowed == (True, False) and name in ("0", "1"):
        return name == "1"
    raise UserError(f"{place}: {unknown('value', value, by_name)}")


def _house(layer: Layer) -> dict[str, Value]:
    return {
        key: _house_rule(key, value, place)
        for key, (value, place) in layer.items()
        if key in SETTINGS
    }


def _house_rule(key: str, value: object, place: str) -> Value:
    if key not in NUMBER_LIMITS:
        return _one_of(value, SETTINGS[key], place)
    numbers = {str(number): number for number in range(NUMBER_LIMITS[key] + 1)}
    if (text := plain(str(value))) not in numbers:
        raise UserError(
            f"{place}: should be a whole number from 0 to {NUMBER_LIMITS[key]}, "
            f"and is {quoted(value)}"
        )
    return numbers[text]


def _boards(tables: object, place: str) -> dict[str, object]:
    if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
        raise UserError(f"{place}: write each board as a table, as in [boards.friday]")
    boards: dict[str, object] = {}
    for name, table in tables.items():
        check_name(name, place)
        layer: Layer = {name_of(k): (value, f"{place}.{name}.{k}") for k, value in table.items()}
        valid = ("roles", "players", "rules", *SETTINGS)
        for key in layer.keys() - {*valid}:
            raise UserError(f"{place}.{name}: {unknown('key', key, valid)}")
        if "roles" not in layer:
            raise UserError(f'{place}.{name}: needs its cards, as in roles = "3 werewolf, seer"')
        own = {key: _tidied(key, *layer[key]) for key in layer.keys() - SETTINGS.keys()}
        boards[name_of(name)] = own | {"house": _house(layer), "place": f"{place}.{name}"}
    return boards
