"""A first day at the simulated table, and speaking during it."""

from tests.support.table import Table, scripted

DEAL = "werewolf,werewolf,werewolf,seer,hunter,knight,villager,villager,villager,villager"


def day(policy=None, deal=DEAL, **settings):
    """Seat 10 dies in the night, so seat 1 speaks first."""
    settings = {"sheriff": False, "self_destruct": True, **settings}
    return Table(policy or scripted(wolves_kill=[10]), deal=deal, **settings)


def says(table, *phrases):
    return [lambda phrase=phrase: table.speak(phrase) for phrase in phrases]


def types(table, *lines):
    """On a keypad, the letters A to D would be commands."""
    return [lambda line=line: table.press(f"{line}#", "terminal", 1) for line in lines]


def after(table, line, count):
    said = [line for line in table.said if not line.startswith("hint.")]
    return said[said.index(line) + 1 :][:count]


def dusk(table):
    return table.until("night.later").play()
