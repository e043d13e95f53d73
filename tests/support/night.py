"""A first night at the simulated table."""

from tests.support.table import Table, scripted

DEAL = "werewolf,werewolf,werewolf,seer,witch,guard,villager,villager,villager,villager"
KEYED_CARDS = ["1 2 3", 4, 5, 6]  # With real cards, the roles of that deal key these seats.


def night(line, *keys, deal=DEAL, policy=None, **settings):
    table = Table(policy or scripted(), deal=deal, **settings)
    return dawn(table.on(line, *keys))


def dawn(table):
    return table.until("dawn.wake").play()


def shown(table, medium="screen"):
    return [line.text for line in table.outputs[medium].lines]


def on_phone(table, seat):
    return [line.text for holder, line in table.shown_to if holder == seat]
