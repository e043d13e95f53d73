"""Every byte sent to a villager, the table's page and the host's, in games that look alike."""

from functools import partial

from narrator.devices.phones.service import PhoneService
from tests.devices.phones.phone_table import PhoneTable
from tests.support.table import scripted

DEAL = "werewolf,werewolf,seer,witch,guard,hunter,cupid,merchant,villager,villager"
GUARD_DIES = DEAL.replace("guard,hunter", "hunter,guard")
SEATS, VILLAGER = range(1, 11), 10
TURNS = (
    *("cupid.lovers", "merchant.gift", "wolves.kill", "guard.protect", "seer.check"),
    *("witch.save", "witch.poison", "gift.use", "death.shoot.veiled"),
)
# Player 6 dies on night 1, player 3 is exiled, and night 2 is peaceful.
GAME = {
    "deal": DEAL,
    "wolves_kill": [6],
    "seer_check": 1,
    "cupid_lovers": "4 5",
}
TWINS = {
    "other hands hold the roles": {
        "deal": "seer,villager,werewolf,merchant,cupid,guard,werewolf,witch,hunter,villager",
        "seer_check": 2,
    },
    "the Seer checks the villager": {"seer_check": VILLAGER},
    "the antidote is spent on him": {"wolves_kill": [6, VILLAGER], "witch_save": ["no", "yes"]},
    "the poison does the wolves' work": {"wolves_kill": [], "witch_poison": [6]},
    "a wolf is in love": {"cupid_lovers": "1 9"},
    "the Guard dies, not a Hunter who holds his fire": {"deal": GUARD_DIES},
    "a gift is given": {"merchant_gift": ["check 9"], "gift_check": VILLAGER},
}


def answer_in_secret(table, policy):
    game = table.evening.session.game
    if game.ask and game.ask.secret:
        answer = policy(game)
        for seat in game.ask.to:
            table.tap(seat, " ".join([*map(str, answer.seats), answer.word]).strip())


def vote(table):
    for seat in table.room.screens.view.alive:
        table.tap(seat, 3)


def sent(box, rules="extended", **changes):
    """Until night 3: to the villager, the table's page, the host's, and all the other phones."""
    box.restart()  # the same address and room code, since both are said aloud
    answers = GAME | changes
    table = PhoneTable(box, SEATS, deal=answers.pop("deal"), rules=rules)
    table.is_hosted, policy = True, scripted(**answers)
    for turn in TURNS * 2:
        table.on(turn, partial(answer_in_secret, table, policy))
    table.on("vote.own_stations", partial(vote, table)).until("night.later", 2).play()
    for page in (table.television, table.host, *table.phones.values()):
        page.catch_up()
    villager = table.phones.pop(VILLAGER).transcript()
    others = [phone.transcript() for phone in table.phones.values()]
    return villager, table.television.transcript(), table.host.transcript(), others


def test_hidden_facts_change_no_byte(bare_box):
    villager, television, host, others = sent(bare_box)
    assert '"name":"Villager"' in villager
    assert '"type":"accepted"' in villager
    assert "Player 6 takes nobody along" in television
    assert "Nobody died" in television
    assert "End this speech" in host
    for difference, changes in TWINS.items():
        *twin, twins_others = sent(bare_box, **changes)
        assert twins_others != others, f"it made no difference that {difference}"
        assert twin == [villager, television, host], f"it shows that {difference}"


def test_the_comparison_notices_a_whisper_sent_to_the_wrong_phone(bare_box, monkeypatch):
    show = PhoneService.show
    monkeypatch.setattr(PhoneService, "show", lambda own, _, line: show(own, VILLAGER, line))
    one, other = sent(bare_box), sent(bare_box, seer_check=2)
    assert one[0] != other[0]
    assert one[1:3] == other[1:3]


def test_the_comparison_notices_a_role_that_the_rules_reveal(bare_box):
    assert sent(bare_box, "classic")[1] != sent(bare_box, "classic", deal=GUARD_DIES)[1]
