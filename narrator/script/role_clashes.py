"""Reading a host's roles, and refusing one that would be taken for something else."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from narrator.common.errors import UserError, quoted
from narrator.common.text import name_of
from narrator.game.abilities import OwnWin
from narrator.game.turns import Turn
from narrator.roles import CODED_ROLES, registry_with
from narrator.roles.written.definition import ANY_LANGUAGE, Definition
from narrator.roles.written.reading import read_definition, shipped_definitions, words_key
from narrator.script.phrases import ANSWERS, COMMANDS, QUESTIONS
from narrator.script.role_words import lines_of
from narrator.script.source import RoleTable
from narrator.script.wording import Script

MOST_ROLES = 30
# Settings, secrets and answers use these words where a role's id may also stand.
_KEYWORDS = {
    *("wolf", "werewolves", "villagers", "good", "nobody", "box", "cards", "hands", "withdraw"),
    *ANSWERS,
    *COMMANDS,
    *QUESTIONS,
}


@dataclass
class OwnRoles:
    """`scripts` are the shipped ones, without any written role's lines."""

    scripts: list[Script]
    roles: dict[str, Definition] = field(default_factory=dict)
    _places: dict[str, str] = field(default_factory=dict)

    def keep(self, roles: Iterable[Definition]) -> None:
        """Take a saved game's roles, unchecked."""
        for role in roles:
            self.roles[role.id], self._places[role.id] = role, "the saved game"

    def add(self, written: RoleTable) -> None:
        """Raises UserError, and then the role is left out."""
        place = f"{written.file}: role"
        role = read_definition(written.name, written.table, place)
        place = f"{place}.{role.id}"
        if role.id in self.roles:
            raise UserError(
                f"{place}: is also defined in {self._places[role.id]}; keep one, or change its id"
            )
        if len(self.roles) == MOST_ROLES:
            raise UserError(f"{place}: at most {MOST_ROLES} roles can be defined; take some out")
        if role.id in CODED_ROLES:
            raise UserError(f"{place}: is a built-in role; give yours another id and name")
        if self._is_taken(role):
            raise UserError(
                f"{place}: the moderator uses {quoted(role.id)} for something else; "
                f"choose another id, such as own_{role.id}"
            )
        for key, fault in self._name_clashes(role):
            raise UserError(f"{place}.{key}: {fault}; choose another name")
        self.roles[role.id], self._places[role.id] = role, str(written.file)

    def _is_taken(self, role: Definition) -> bool:
        script = self.scripts[0]
        tables = script.source.tables
        taken = {
            *_KEYWORDS,
            *(line.partition(".")[0] for line in tables["public"]),
            *(turn.id for _, turn in CODED_ROLES.abilities(Turn)),
            *(win.winner for _, win in CODED_ROLES.abilities(OwnWin)),
        }
        if role.id in taken or any(key in tables[t] for t, key, _ in lines_of(role, script)):
            return True
        try:
            registry_with(tuple(each.as_json() for each in (*self.roles.values(), role)))
        except ValueError:  # One of its turns has the id of another role's.
            return True
        return False

    def _name_clashes(self, role: Definition) -> Iterator[tuple[str, str]]:
        """A name is typed in a deck and said in a question, in whichever language is in use."""
        shipped = {each.id: each for each in shipped_definitions()}
        others = [each for each in (shipped | self.roles).values() if each.id != role.id]
        owners = {name: each.id for each in others for name in (each.id, *names_of(each))}
        for script in self.scripts:
            owners |= {name_of(script.term(f"role.{coded}")): coded for coded in CODED_ROLES}
        owners |= {coded: coded for coded in CODED_ROLES}
        if role.id in owners:
            yield "name", f"its id is a name of the role {owners[role.id]}"
        for language, name in _names(role).items():
            key = words_key(language, "name")
            if other := owners.get(name_of(name)):
                yield key, f"{quoted(name)} is also the name of the role {other}"
            for script in self.scripts:
                if language in (ANY_LANGUAGE, script.language) and script.phrases.read(name):
                    yield key, f"{quoted(name)} would be taken for an answer or a command"


def names_of(role: Definition) -> list[str]:
    """Its name in each language, as an id would be spelt."""
    return [name_of(name) for name in _names(role).values()]


def _names(role: Definition) -> Mapping[str, str]:
    return {language: words["name"] for language, words in role.words.items() if "name" in words}
