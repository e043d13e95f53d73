"""What follows a death: the role, last words, the order of silence, any shot, then the badge."""

from collections.abc import Collection, Iterator

from narrator.game import fate
from narrator.game.cues import YES, Answer, Ask, Flow, Happened, Huddle, HuddleOver, Say, say
from narrator.game.facts import Acted, BadgeGiven, Died, Revealed, Turned, Won, Wounded, plan
from narrator.game.state import Deaths, State, Step
from narrator.game.victory import turncoats, verdict

AFTER_EXILE, AT_DAWN = "exile", "dawn"  # a step's word: how its chain of deaths began


def kill(
    state: State, blows: list[fate.Blow], speakers: Collection[int] = (), chain: str = ""
) -> Flow[Deaths]:
    """Strike by day, as one batch."""
    deaths, wounds = fate.resolve(state, blows)
    for wound in wounds:
        state.record(Wounded(*wound))
    struck = dict(blows)
    for seat in struck:
        if seat not in deaths:
            state.seal()
            yield say("death.survives", seat=seat)
    for seat in deaths:
        if seat not in struck:
            yield say("death.follows", seat=seat)
    yield from bury(state, deaths, speakers, chain)
    return deaths


def bury(state: State, deaths: Deaths, speakers: Collection[int], chain: str) -> Flow[None]:
    rites = [Step("judge")]
    for seat, causes in deaths.items():
        state.record(Died(seat, causes))
        if state.rules.reveal_roles:
            rites.append(Step("reveal", seat))
        if seat in speakers:
            rites.append(Step("last_words", seat))
        if "left" not in causes:
            rites.append(Step("silence", seat))
        if "exile" in causes:
            rites += Step("bomb", seat), Step("judge")
        if set(causes).isdisjoint((*fate.DISGRACE, "bomb", "self_destruct")):
            rites += Step("shot", seat, chain), Step("judge")
        rites.append(Step("badge", seat))
    for seat in turncoats(state):
        state.record(Turned(seat))
    plan(state, *rites)
    for seat in sorted(deaths):
        yield Happened("died", {"seat": seat})


def judge(state: State, _: Step) -> None:
    if not (won := verdict(state)):
        return
    if state.doomed is not None:
        plan(state, Step("dawn"))  # the night's dead died first, so they count
    elif not any(_is_pending(state, step) for step in state.agenda):
        state.record(won)


def _is_pending(state: State, step: Step) -> bool:
    if step.name == "shot" and state.rules.shot_before_win:
        return fate.weapon(state, step.seat, state.causes[step.seat]) is not None
    return step.name == "bomb" and fate.can_bomb(state, step.seat)


def unmask(state: State, seat: int) -> Say:
    """The one way in which a player's role becomes public before the end."""
    state.record(Revealed(seat))
    return say("death.role", seat=seat, a_role=state.revealed[seat])


def reveal(state: State, step: Step) -> Iterator[Say]:
    if step.seat not in state.revealed:
        yield unmask(state, step.seat)


def last_words(state: State, step: Step) -> Flow[None]:
    if set(state.causes.get(step.seat, ())).isdisjoint(
        fate.DISGRACE
    ):  # a fading man can be put out
        yield Ask("last_words", (step.seat,), words=("done",))


def silence(_: State, step: Step) -> Iterator[Say]:
    yield say("death.silence", seat=step.seat)


def ask_veiled(ask: Ask, able: bool) -> Flow[Answer]:
    """Put a question by key to a player who may have no such ability. Nobody else can tell."""
    yield say(f"{ask.id}.veiled", seat=ask.to[0])
    yield Huddle(ask.id, seat=ask.to[0])
    answer = (yield ask._replace(secret=True)) if able else Answer("pass")
    yield HuddleOver()
    return answer


def shot(state: State, step: Step) -> Flow[None]:
    seat, deck = step.seat, state.deck.values()
    weapon = fate.weapon(state, seat, state.causes[seat])
    ask = Ask("death.shoot", (seat,), state.alive, ("pass",))
    hidden_gun = not state.rules.reveal_roles and any(role.fires for role in deck)
    if not state.alive:
        return
    if hidden_gun or any(role.arms for role in deck):
        answer = yield from ask_veiled(ask, weapon is not None)
    elif weapon or (state.roles[seat].fires and (step.word == AT_DAWN or state.doomed is not None)):
        # What befell him at night is a secret, so a poisoned Hunter is asked all the same.
        answer = yield ask._replace(feint=weapon is None)
    else:
        return
    state.seal()
    if not answer.seat:
        yield say("death.no_shot", seat=seat)
    elif not weapon:
        yield say("death.misfire", seat=seat)
    else:
        state.record(Acted("shoot", seat, answer.seats, answer.seats))
        yield say("death.shot", seat=seat, target=answer.seat)
        after_exile = step.word == AFTER_EXILE
        speakers = answer.seats if after_exile and state.rules.shot_last_words else ()
        yield from kill(state, [(answer.seat, weapon)], speakers, AFTER_EXILE * after_exile)


def bomb(state: State, step: Step) -> Flow[None]:
    ask, able = (
        Ask("death.bomb", (step.seat,), words=("yes", "no")),
        fate.can_bomb(state, step.seat),
    )
    if not state.rules.reveal_roles and any(role.bombs for role in state.deck.values()):
        answer = yield from ask_veiled(ask, able)
    elif able:
        answer = yield ask
    else:
        return
    state.seal()
    voters = state.living(state.exile.voters) if state.exile else ()
    if answer != YES or not voters:
        yield say("death.no_bomb")
        return
    yield say("death.bombed", seat=step.seat, targets=voters)
    everyone = state.alive
    deaths = yield from kill(state, [(voter, "bomb") for voter in voters])
    if all("bomb" in deaths.get(seat, ()) for seat in everyone):
        state.record(Won("bomb_man", "bomb_man"))


def badge(state: State, _: Step) -> Flow[None]:
    """Comes after every death, so a badge that had to wait for a deciding shot is not forgotten."""
    sheriff = state.sheriff
    if not sheriff or (sheriff in state.alive and sheriff not in state.voteless):
        return
    if Step("badge", sheriff) in state.agenda or verdict(state):
        return
    heirs = tuple([seat for seat in state.alive if seat not in state.voteless])
    heir = (yield Ask("sheriff.badge", (sheriff,), heirs, ("pass",), why_not="no_vote")).seat
    state.record(BadgeGiven(heir))
    yield say("badge.passed", seat=heir) if heir else say("badge.torn")
    yield Happened("sheriff", {"seat": heir})


def fade(state: State, step: Step) -> Iterator[Say]:
    """A wound has run its course. He speaks first, and then dies."""
    if step.seat in state.wounded:
        state.seal()
        plan(state, Step("last_words", step.seat), Step("succumb", step.seat))
        yield say("death.fading", seat=step.seat)


def succumb(state: State, step: Step) -> Flow[None]:
    if cause := state.wounded.get(step.seat):
        deaths = fate.with_followers(state, {step.seat: (cause,)})
        yield say("death.dies", seats=tuple(sorted(deaths)))
        yield from bury(state, deaths, (), "")
