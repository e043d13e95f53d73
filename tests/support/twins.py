"""Pairs of games that differ in hidden facts, and the check that the room cannot tell which."""

from dataclasses import replace
from itertools import zip_longest
from random import Random

from narrator.game.cues import NO, PASS, YES, Answer, Ask, AskKind, Happened, News, Say, Whisper
from narrator.game.dealing import deal_out
from narrator.game.engine import Game
from narrator.game.record import PublicRecord, public_record
from narrator.game.state import lot
from narrator.game.victory import verdict_after
from narrator.game.view import public_view
from narrator.roles import registry_for
from tests.support.acts import last_act, target

# The lines by which the rule book lets a hidden fact out.
REVEALS = {
    *("dawn.dead", "dawn.peaceful", "bear.roars", "bear.quiet", "exile.spared"),
    *("death.role", "death.follows", "death.survives", "death.fading", "death.dies"),
    *("explode.done", "discipline.false_claim", "duel.declared", "duel.won", "duel.lost"),
    *("death.wounded", "discipline.powerless", "blood_moon.seals", "blood_moon.lingers"),
    *("scapegoat.takes_tie", "order_prince.cancels", "status.role", "crow.cursed"),
}
# These often kill, which would end the comparison at the first dawn.
DEADLY = {
    *("poisoner.poison", "demon_hunter.hunt", "dancer.dance", "white_werewolf.kill"),
    *("mechanical_wolf.use", "treasure_master.use", "nightmare.fear", "pure_maiden.check"),
}
LAST_NIGHT = 5


def room(game, player, last_night=LAST_NIGHT):
    """All that the room can notice, including what its questions and `undo` would tell it."""
    known = None
    while (cue := game.next()) is not None and game.state.night <= last_night:
        # The room cannot count the cues of a private turn, but it can notice a changed answer.
        if (record := public_record(game)) != known:
            yield (known := record)
        match cue:
            case Ask():
                if not cue.secret:
                    yield replace(cue, decoy=False), public_view(game), game.state.undoable
                game.answer(player(game))
            case News():
                yield cue.secret
            case Whisper():
                pass
            case _:
                yield cue


def _reveals(line):
    """Dawn announces whom a written role has muted or has put a vote against."""
    return line in REVEALS or line.endswith(".announced")


def check_twins(first, second):
    """Each is a game and its player. Returns how many cues the room found alike."""
    alike, rooms = 0, (room(*first), room(*second))
    for pair in zip_longest(*rooms):
        if pair[0] != pair[1]:
            # A changed record comes just before the line that announces the change.
            noticed = zip(pair, rooms, strict=True)
            heard = [
                next(rest, None) if type(cue) is PublicRecord else cue for cue, rest in noticed
            ]
            states = first[0].state, second[0].state
            told = any(type(cue) is Say and _reveals(cue.id) for cue in heard)
            decided = any(s.winner or verdict_after(s, s.doomed or {}) for s in states)
            assert told or decided, f"the room can tell {pair[0]} from {pair[1]}"
            break
        if type(pair[0]) is Happened and pair[0].id == "end":
            break
        alike += 1
    return alike


def steered_twins(setup):
    """The same cards in other hands, and other secret choices that aim at the same deaths."""
    registry = registry_for(setup)
    roles, spare = deal_out(registry.roles, setup.cards, setup.rules, setup.seed + 1)
    first = replace(setup, own_cards=False)
    setups = first, replace(first, roles=roles, spare=spare)
    return [(Game(registry, twin), Steered(f"{setup.seed} {n}")) for n, twin in enumerate(setups)]


class Steered:
    """Public answers come from public facts. Secret ones come from this twin's own dice."""

    def __init__(self, seed):
        self.random, self.asked = Random(seed), 0

    def __call__(self, game):
        return (self.in_secret if game.ask.secret else self.in_public)(game.ask, game.state)

    def in_public(self, ask, state):
        self.asked += 1
        die = lot(state.seed, str(self.asked), 100)
        if die < 2 and not ask.urgent:
            return Answer(("warn", "remove")[die], (state.draw(str(self.asked), state.alive),))
        if die < 4 and ask.claims and ask.to:
            claimant = state.draw(str(self.asked), ask.to)
            return Answer(ask.claims[die % len(ask.claims)], (claimant,))
        if ask.id == "death.bomb" or (ask.kind is AskKind.OBJECTION and die > 10):
            return NO
        if not ask.seats or ask.id in ("death.shoot", "sheriff.withdraw"):
            return Answer(ask.words[die % len(ask.words)])
        if ask.id == "sheriff.candidates":
            return Answer("", ask.seats[die % 3 :: 3][:3])
        return Answer("", (state.draw(str(die % 2), ask.seats),))

    def in_secret(self, ask, state):
        random, victim = self.random, state.draw("victim", state.alive or (0,))
        peaceful = lot(state.seed, f"peace {state.night}", 3) == 0
        match ask.id:
            case "wolves.kill" | "lil_wolf.kill" if victim not in ask.seats:
                return PASS
            case "wolves.kill":
                # The night's outcome is fixed. Whether a potion brings it about is not.
                potion = "save" if peaceful else "poison"
                by_witch = state.seat_of("witch") in state.alive and not last_act(state, potion)
                by_witch = by_witch and random.random() < 0.5
                return PASS if peaceful != by_witch else Answer("", (victim,))
            case "witch.save":
                return YES if peaceful else NO
            case "witch.poison" if not peaceful and not target(state, "attack"):
                return Answer("", (victim,))
            case "lil_wolf.kill":
                return Answer("", (victim,))
            case "death.bomb":
                return NO
            case "witch.poison" | "gift.poison" | "death.shoot" | "crow.curse" | "mute_elder.mute":
                return PASS
            case _ if ask.id in DEADLY and random.random() < 0.8:
                return PASS
            case _ if ask.cards:
                return Answer(random.choice(ask.words))
        harmless = [seat for seat in ask.seats if seat != victim]
        if ask.gifts:
            harmless = [seat for seat in harmless if not state.is_wolf(seat)]
        if ask.words and (len(harmless) < ask.most or random.random() < 0.3):
            return PASS
        seats = random.sample(harmless if len(harmless) >= ask.most else ask.seats, ask.most)
        return Answer(random.choice(ask.gifts or ("",)), tuple(seats))
