"""The role that a definition stands for, made of the same parts as any other."""

from collections.abc import Callable, Iterator
from functools import partial

from narrator.game.abilities import AddsVote, AtDawn, Disguise, Holding, LoneWolf, Mutes, WinsWith
from narrator.game.causes import WOLVES, Cause, ShotRule, Threat
from narrator.game.cues import Private, Say, Seats, Secret, SecretKind, say
from narrator.game.effects import WOLF_KILL, Attack, Block, Inspect, Protect, Protection
from narrator.game.lone_wolves import knife_turn
from narrator.game.players import pack, reads, shown_card
from narrator.game.role import Ability, Action, Effect, Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, Stage, Turn
from narrator.roles.written.definition import Definition

_STAGES = {
    "first": Stage.BLOCKING,
    "before_wolves": Stage.BEFORE_PACK,
    "after_wolves": Stage.LATE_PROTECTION,
    "last": Stage.CURSES,
}
_RESULTS = {"check": SecretKind.READING, "exact_check": SecretKind.WORDS}
_SECRETS = {"pack": SecretKind.SEATS, "victim": SecretKind.SEAT, "each_other": SecretKind.GROUP}
_WINNERS = {"village": "good", "wolves": "wolves"}


def role_of(written: Definition) -> Role:
    cause = Cause(written.part("attack"), Threat.HIDDEN, ShotRule.PREVENTS)
    action = Action(written.part("act"), tuple(_effects(written, cause)))
    return Role(
        written.id,
        written.side,
        abilities=(*_at_night(written, action), *_by_day(written, action), *_allegiance(written)),
        actions=(action,) if written.chooses else (),
        causes=(cause,) if written.effect == "kill" else (),
        many=written.most > 1,
        copies=(2 if written.told == "each_other" else 1, written.most)
        if written.most > 1
        else None,
    )


def _effects(written: Definition, cause: Cause) -> Iterator[Effect]:
    match written.effect:
        case "protect":
            yield Protect(Protection.GUARD)
            if written.stops == "any_attack":
                yield Protect(Protection.IMMUNITY, _is_another_attack)
        case "kill":
            yield Attack(cause)
        case "check" | "exact_check":
            yield Inspect(exact=written.effect == "exact_check")
        case "block":
            yield Block()


def _is_another_attack(cause: Cause) -> bool:
    return cause.threat is Threat.HIDDEN and cause is not WOLVES


def _at_night(written: Definition, action: Action) -> Iterator[Ability]:
    if written.has_turn:
        yield Turn(
            written.id,
            _STAGES[written.wakes],
            tuple(_questions(written, action)),
            called=partial(_is_called, written),
            passive=not written.chooses,
        )
    if written.is_lone_wolf:
        yield from (LoneWolf(), knife_turn(written.id))
    for left in range(1, written.times + 1):
        yield Holding(written.part(f"left.{left}"), _has_used(action, written.times - left))


def _has_used(action: Action, times: int) -> Callable[[State, int], bool]:
    return lambda state, _: len(state.ever(action)) == times


def _is_called(written: Definition, state: State) -> bool:
    """A role that has spent its uses is still called, since that it has is a secret."""
    night = state.night
    on = {"first": night == 1, "later": night > 1, "odd": night % 2 == 1, "even": night % 2 == 0}
    return on.get(written.nights, True) and state.may_be_alive(written.id)


def _questions(written: Definition, action: Action) -> Iterator[NightQuestion]:
    if kind := _SECRETS.get(written.told):
        yield NightQuestion(
            written.part("learn"),
            partial(_learn, kind),
            picks=0,
            tells=Secret(written.part("told"), kind),
            needs=(Attack,) if kind is SecretKind.SEAT else (),
            strangers=lambda state: state.cards.count(written.id) - 1,
        )
    if written.chooses:
        kind = _RESULTS.get(written.effect)
        result = Secret(written.part("result"), kind, "after") if kind else None
        yield NightQuestion(written.part("choose"), partial(_choose, written, action), tells=result)


def _learn(kind: SecretKind, player: Awake) -> Private[None]:
    if kind is SecretKind.SEAT:
        yield player.tell(next((kill.named[0] for kill in player.state.tonight(WOLF_KILL)), None))
    else:
        yield player.tell(player.seats if kind is SecretKind.GROUP else pack(player.state))


def _choose(written: Definition, action: Action, player: Awake) -> Private[None]:
    state = player.state
    if 0 < written.times <= len(state.ever(action)):
        return
    barred = _named_before(written, action, state)
    offered = state.alive if written.may_name == "anyone" else player.others
    if not (among := tuple([seat for seat in offered if seat not in barred])):
        return
    why_not = "not_offered" if barred else "not_yourself"
    if written.same_player == "not_twice_running" and state.last_round(action):
        is_one_reason = written.may_name == "anyone"
        why_not = "twice_running" if is_one_reason else "yourself_or_twice_running"
    if target := (yield from player.choose(among, why_not=why_not)):
        landed = player.act(action, target)
        if written.effect == "check":
            yield player.tell(reads(state, landed), about=target)
        elif written.effect == "exact_check":
            yield player.tell(shown_card(state, landed).id, about=target)


def _named_before(written: Definition, action: Action, state: State) -> list[int]:
    """The seats that he may not name again. "Twice running" goes by his own nights."""
    last_woken = state.night - (2 if written.nights in ("odd", "even") else 1)
    since = {"allowed": state.night, "not_twice_running": last_woken, "never": 0}
    return [act.named[0] for act in state.ever(action) if act.night >= since[written.same_player]]


def _by_day(written: Definition, action: Action) -> Iterator[Ability]:
    def marked(state: State) -> Seats:
        return state.living(state.targets(action))

    def announce(state: State) -> Iterator[Say]:
        for seat in marked(state):
            yield say(written.part("announced"), seat=seat)

    if written.effect == "mute":
        yield from (AtDawn(announce), Mutes(marked))
    elif written.effect == "add_vote":
        yield from (AtDawn(announce), AddsVote(marked, written.part("vote"), written.part("tally")))


def _allegiance(written: Definition) -> Iterator[Ability]:
    is_wolf = written.side == "wolf"
    if (written.reads == "wolf") != is_wolf:
        yield Disguise(reads="good" if is_wolf else "wolf")
    if not is_wolf and (written.wins_with != "village" or written.side == "third"):
        yield WinsWith(partial(_has_won, written.wins_with))


def _has_won(wins_with: str, state: State, seat: int, winners_by_side: Seats) -> bool:
    if state.winner not in _WINNERS.values():
        return seat in winners_by_side  # As a lover, he shares the lovers' win.
    return seat in state.alive if wins_with == "survivors" else state.winner == _WINNERS[wins_with]
