"""How large a user's numbers, names, paths and TOML may be. Each check raises UserError."""

import re
from pathlib import Path

from narrator.common.errors import UserError, quoted

MOST_DIGITS = 1000  # Python itself refuses to read or print a number of more than 4,300.
MOST_NAME_CHARACTERS = 255  # File systems allow no more in the name of one file or folder.
MOST_PATH_CHARACTERS = 4095
MOST_LEVELS = 16

# Every closing quote is optional, so that an unclosed string is scanned only once.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]+|\\.|"(?!""))*"{0,5}|"(?:[^"\\\n]+|\\.)*"?'''
    r"""|'''(?:[^']+|'(?!''))*'{0,5}|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)
_TOO_DEEP = f"is nested too deeply; the limit is {MOST_LEVELS} levels"
_TOO_MANY_DIGITS = f"has more than {MOST_DIGITS:,} digits"
_TOML_FAULTS = {
    re.compile(rf"(?:\.[ \t]*[\w-]+[ \t]*){{{MOST_LEVELS}}}"): _TOO_DEEP,
    re.compile(rf"(?<!\w)\d\w{{{MOST_DIGITS}}}"): _TOO_MANY_DIGITS,
}


def check_toml_text(text: str, file: Path) -> None:
    """This comes before parsing, since tomllib needs gigabytes for a key of 30,000 parts."""
    # Each string or comment becomes one letter, and keeps its line ends.
    bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    for pattern, fault in _TOML_FAULTS.items():
        if found := pattern.search(bare):
            index = bare.count("\n", 0, found.start())
            line = text.split("\n")[index].strip()
            raise UserError(f"{file}: line {index + 1}, {quoted(line)}, {fault}")


def check_nesting(value: object, file: Path, level: int = 0) -> None:
    """Headers, dotted keys and brackets add up, so the parsed tables are measured as well."""
    if level > MOST_LEVELS:
        raise too_deep(file)
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            check_nesting(inner, file, level + 1)


def too_deep(file: Path) -> UserError:
    return UserError(f"{file}: {_TOO_DEEP}")


def check_number(text: str, place: str) -> None:
    if sum(map(str.isdigit, text)) > MOST_DIGITS:
        raise UserError(f"{place}: {quoted(text)} {_TOO_MANY_DIGITS}")


def check_name(text: str, place: str, most_characters: int = MOST_NAME_CHARACTERS) -> None:
    if len(text) > most_characters:
        raise UserError(
            f"{place}: {quoted(text)} is too long; the limit is {most_characters:,} characters"
        )
    if "\0" in text:
        raise UserError(f"{place}: {quoted(text)} holds a NUL character; take it out")


def check_path(text: str, place: str) -> None:
    for name in Path(text).parts:
        check_name(name, place)
    check_name(text, place, MOST_PATH_CHARACTERS)
