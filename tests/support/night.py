"""A first night at the simulated table."""

from tests.support.table import Table, scripted

DEAL = "werewolf,werewolf,werewolf,seer,witch,guard,villager,villager,villager,villager"
KEYED_CARDS = ["1 2 3", 4, 5, 6]  # With real cards, the roles of that deal key these seats.

# Between them, these deal every role that came with the club rules. Seat 1 is a Villager.
NEWER_DECKS = {
    "thief": {
        "deal": "villager,thief,nightmare,werewolf,cupid,pied_piper,half_blood,poisoner,villager",
        "spare": "pure_maiden,wolf_witch",
    },
    "treasure": {
        "deal": "villager,treasure_master,wolf_king,dancer,masque,masked_man,hunter,hunter"
        ",villager",
        "spare": "werewolf,psychic,villager",
        "first_night_kill": False,
    },
    "machine": {
        "deal": "villager,mechanical_wolf,invisible_wolf,eclipse_consort,psychic,witch,mason,mason"
        ",dreamweaver",
        "witch_sees_victim": "never",
    },
    "moon": {
        "deal": "villager,blood_moon,white_werewolf,wolf_witch,demon_hunter,pure_maiden"
        ",village_elder,cursed_fox,tanner,scapegoat,order_prince",
    },
}


def night(line, *keys, deal=DEAL, policy=None, **settings):
    table = Table(policy or scripted(), deal=deal, **settings)
    return dawn(table.on(line, *keys))


def dawn(table):
    return table.until("dawn.wake").play()


def shown(table, medium="screen"):
    return [line.text for line in table.outputs[medium].lines]


def on_phone(table, seat):
    return [line.text for holder, line in table.shown_to if holder == seat]
