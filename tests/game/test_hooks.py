"""The hooks and effects that roles are built from, tried with small roles made for the purpose."""

from dataclasses import replace

import pytest

from narrator.game.abilities import Lends, OwnWin, Shot, WinRank
from narrator.game.cues import Answer, Ask, Whisper
from narrator.game.effects import Block, CopiesCard, Protect, Protection, Redirect, Reflect
from narrator.game.engine import Game, Setup, state_after
from narrator.game.night import wakers, waking_order
from narrator.game.registry import registry_of
from narrator.game.role import Action, Role
from narrator.game.rules import Rules
from narrator.game.steps import StepName
from narrator.game.turns import Awake, NightQuestion, Stage, Turn
from narrator.roles import REGISTRY, ROLES, guard
from tests.support.acts import named_causes
from tests.support.random_games import Referee
from tests.support.table import scripted


def aiming(name, side, stage, action, new=True):
    question = NightQuestion(f"{name}.aim", lambda awake: awake.aim_without_repeat(action))
    turn = Turn(name, stage, (question,))
    return Role(name, side, abilities=(turn,), actions=(action,) if new else ())


def outlives_the_wolves(state):
    alive = state.seat_of("hermit") in state.alive
    return "won" if alive and not any(map(state.is_wolf, state.alive)) else None


WARD = Action("ward", (Protect(Protection.GUARD),))
EXTRA_ROLES = (
    aiming("warden", "god", Stage.EARLY_PROTECTION, WARD),
    aiming("deputy", "god", Stage.EARLY_PROTECTION, guard.PROTECT, new=False),
    aiming("jailer", "god", Stage.INTERFERENCE, Action("jail", (Block(),))),
    Role("smith", "god", abilities=(Lends(Shot(), to=lambda _: (8,)),)),
    Role(
        "hermit",
        "third",
        abilities=(OwnWin("hermit", WinRank.IN_PLACE_OF_A_SIDE, outlives_the_wolves),),
    ),
)
WIDER = registry_of([*ROLES.values(), *EXTRA_ROLES], filler="villager")


def played(deal, nights=1, rules=None, **answers):
    """The game as night `nights + 1` falls, and every question that it asked."""
    roles = (*deal.split(), *["villager"] * (8 - len(deal.split())))
    game = Game(WIDER, Setup(roles, Rules(sheriff=False, **rules or {}), seed=1))
    policy, asks = scripted(**answers), []
    while game.state.night <= nights and game.next() is not None:
        if game.ask:
            asks.append(game.ask)
            game.answer(policy(game))
    return game.state, asks


@pytest.mark.parametrize("second", ["warden", "deputy"])
@pytest.mark.parametrize(("victim", "dead"), [(5, []), (6, []), (7, [7])])
def test_a_second_protector_does_not_erase_the_guards_act(second, victim, dead):
    answers = {"guard_protect": 5, f"{second}_aim": 6, "wolves_kill": victim}
    assert list(played(f"werewolf guard {second}", **answers)[0].causes) == dead


def test_two_users_of_one_action_each_have_their_own_last_night():
    _, asks = played("werewolf guard deputy", nights=2, guard_protect=[5], deputy_aim=[6])
    barred = {ask.id: {*range(1, 9)} - {*ask.seats} for ask in asks if ask.secret}
    assert (barred["guard.protect"], barred["deputy.aim"]) == ({5}, {6})


def test_two_guards_do_not_cancel_out_as_a_guard_and_an_antidote_may():
    rules = {"guard_plus_antidote": "dies"}
    state, _ = played(
        "werewolf guard warden", 1, rules, guard_protect=5, warden_aim=5, wolves_kill=5
    )
    assert not state.causes


def test_a_blocked_player_is_not_asked_that_night_and_is_asked_the_next():
    _, asks = played("werewolf seer jailer", nights=2, jailer_aim=[2])
    night_asks = [ask.id for ask in asks if ask.secret]
    assert night_asks == ["jailer.aim", "wolves.kill", "jailer.aim", "wolves.kill", "seer.check"]


@pytest.mark.parametrize(
    ("death", "shoots"), [({"wolves_kill": 2}, False), ({"exile_vote": 2}, True)]
)
def test_a_block_stops_a_shot_at_that_dawn_but_not_after_an_exile(death, shoots):
    state, _ = played("werewolf hunter jailer", jailer_aim=2, death_shoot=7, **death)
    assert 2 in state.causes and (7 in state.causes) == shoots


def test_a_lent_ability_works_like_one_on_the_card():
    state, _ = played("werewolf smith", wolves_kill=8, death_shoot=7)
    assert named_causes(state.causes) == {8: ("wolves",), 7: ("shot",)}


@pytest.mark.parametrize(("victim", "winner"), [(7, "hermit"), (2, "good")])
def test_a_third_party_has_its_own_win_and_is_in_neither_group(victim, winner):
    state, _ = played("werewolf hermit seer", 1, {"win": "side"}, wolves_kill=victim, exile_vote=1)
    assert state.winner == winner


def test_a_card_that_no_seat_holds_gets_a_decoy_turn():
    game = Game(REGISTRY, Setup(("werewolf", "seer", *["villager"] * 4), Rules(), seed=1))
    game.state.roles[2] = ROLES["villager"]
    cues = []
    while not game.state.doomed and (cue := game.next()):
        cues.append(cue)
        if game.ask:
            game.answer(Answer(seats=(3,)))
    assert "seer.wake" in [getattr(cue, "id", "") for cue in cues]
    assert [cue.id for cue in cues if type(cue) is Ask] == ["wolves.kill"]


@pytest.mark.parametrize("clash", [ROLES["seer"], replace(ROLES["seer"], id="other_seer")])
def test_an_id_cannot_be_declared_twice(clash):
    with pytest.raises(ValueError, match="declared 2 times"):
        registry_of([*ROLES.values(), clash], filler="villager")


def test_secrecy_has_to_be_stated_by_name():
    with pytest.raises(TypeError):
        Ask("seer.check", (1,), (2,), ())
    with pytest.raises(TypeError):
        Ask("seer.check", (1,), (2,), (), True)


def cues_of(question, state, seats, answers):
    """What a question asks and tells, given these answers."""
    flow, cues = question.play(Awake(state, seats, question)), []
    cue = next(flow, None)
    while cue is not None:
        cues.append(cue)
        try:
            cue = flow.send(None if type(cue) is Whisper else answers.get(cue.id, Answer("pass")))
        except StopIteration:
            break
    return cues


def undeclared_needs(games, declared):
    """The night questions that change when tonight's undeclared acts of other turns are hidden."""
    found = set()
    for seed in range(games):
        referee = Referee(seed, interruptions=0)
        game = referee.game
        while (cue := game.next()) is not None:
            if game.ask:
                game.answer(referee.choose(cue))
        for place, finished in enumerate(game.history):
            if finished.step.name != StepName.NIGHT_TURN:
                continue
            role, turn = waking_order(game.registry)[finished.step.word]
            for question in turn.questions:
                whole, part = (
                    state_after(game.registry, game.setup, game.history[:place]) for _ in "12"
                )
                needs = (Block, Redirect, Reflect, CopiesCard, *declared(question))
                for act in whole.round_acts:
                    if not any(isinstance(effect, needs) for effect in act.action.effects):
                        part.round_acts.remove(act)
                        part.acts.remove(act)
                seats, answers = wakers(whole, role, turn), dict(finished.answers)
                if seats != wakers(part, role, turn) or (
                    seats
                    and cues_of(question, whole, seats, answers)
                    != cues_of(question, part, seats, answers)
                ):
                    found.add(question.id)
    return found


def test_a_night_question_reads_only_the_earlier_acts_that_it_declares():
    assert undeclared_needs(100, lambda question: question.needs) == set()


def test_an_undeclared_need_is_noticed():
    assert "witch.save" in undeclared_needs(20, lambda _: ())
