"""Whole games with no terminal: a keypad on the pins, and each way of telling a secret."""

import pytest

from narrator.saving.folder import latest_game
from narrator.saving.session import peek
from narrator.script.lines import Sign
from tests.support.overhearing import next_secret, overhear

pytestmark = pytest.mark.realtime

WITH_WITCH = ("--players=6", "--roles=2 werewolf,seer,witch")


def true_roles():
    return [role.id for role in peek(latest_game()).game().state.roles.values()]


def test_in_a_brisk_game_every_secret_is_learnt_by_ear_and_none_is_on_the_loudspeaker(box):
    speaker, earpiece = box.card.record("speaker"), box.card.record("earpiece")
    box.start(*WITH_WITCH, "--seed=4", earpiece="earpiece", rate=1.5, night_turns="brisk")
    box.answer("setup.ready")

    roles = []
    for seat in range(1, 7):
        box.sit_out("station.call")
        since = earpiece.seconds
        box.press(f"{seat}#")
        roles.append(next_secret(earpiece, since, enough_seconds=1.6)[1])
    wolves = [seat for seat, role in enumerate(roles, 1) if role == "werewolf"]
    victim, witch = roles.index("villager") + 1, roles.index("witch") + 1

    since = earpiece.seconds
    box.sit_out("wolves.kill")
    assert next_secret(earpiece, since) == ("pack", *wolves)
    box.press(f"0{victim}#")

    since = earpiece.seconds
    box.sit_out("witch.save")
    assert next_secret(earpiece, since) == ("attacked", victim)
    earpiece.wait(3)
    since = earpiece.seconds
    box.press("*")  # She missed it, and has it said again.
    assert next_secret(earpiece, since) == ("attacked", victim)
    box.press("0#")
    box.answer("witch.poison", "00")

    box.sit_out("seer.check")
    since = earpiece.seconds
    box.press(f"0{wolves[1]}#")
    assert next_secret(earpiece, since) == ("checked", wolves[1], "wolf")

    box.sit_out("ask.last_words")
    words, secrets = overhear(speaker.samples(), [line.text for line in box.lines])
    assert "night falls on the village" in words
    assert not secrets
    assert box.seats_of("dawn.dead") == [victim]
    assert not {"turn.nudge", "turn.warning"} & set(box.said)

    box.press("#")
    box.exile(witch)
    box.sit_out("end.parity")
    assert "poweroff" in box.switch_off()
    assert roles == true_roles()


def test_with_a_motor_the_secrets_are_counted_in_pulses(box):
    box.start(*WITH_WITCH, motor="true", night_turns="fixed")
    box.enrol("0205", "06", "01")
    assert "setup.motor" in box.said

    box.sit_out("wolves.kill")
    assert box.pins.wait_for_signs(1) == [Sign()]  # the wolves see each other, so no seat is pulsed
    box.press("04#")

    box.sit_out("witch.save")
    assert box.pins.wait_for_signs(2)[-1] == Sign(seats=(4,))
    box.press("0#")

    box.answer("seer.check", "05")
    box.sit_out("turn.warning")
    assert len(box.pins.signs()) == 2, "the motor told the room when the Seer chose"
    box.sit_out_one_wait()
    assert box.pins.wait_for_signs(3)[-1] == Sign("wolf")

    box.exile(3)
    box.sit_out("end.parity")
    assert box.seats_of("dawn.dead") == [4]
    assert true_roles() == ["witch", "werewolf", "villager", "villager", "werewolf", "seer"]


def test_with_a_coin_the_seer_finds_both_wolves(box):
    def night(victim, checked, side):
        """Whether the moderator named the Seer's side of the coin."""
        box.answer("wolves.kill", victim)
        box.answer("seer.check", checked)
        box.answer("coin.ask.seer.check", {"heads": "1", "tails": "0"}[side])
        return box.sit_out("coin.heads", "coin.tails").id == f"coin.{side}"

    box.start("--players=6")
    box.enrol("0103", "02")
    assert {"setup.use_cards", "coin.how"} <= {*box.said}

    assert night("04", "03", "tails")
    box.exile(3)
    assert not night("05", "06", "tails")  # which leaves only seat 1
    box.exile(1)
    box.sit_out("end.good")
