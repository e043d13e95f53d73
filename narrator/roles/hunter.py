"""Hunter: may shoot one player when exiled or killed by wolves, and never when poisoned."""

from narrator.game.abilities import Holding, Shot, Skill
from narrator.game.cues import Detail, Private, Seats, Secret, SecretKind
from narrator.game.effects import DECIDE_DEATHS
from narrator.game.fate import could_shoot_at_dawn
from narrator.game.players import has_powers
from narrator.game.role import Role
from narrator.game.state import State
from narrator.game.turns import Awake, NightQuestion, SeatNews, Stage, Turn


def tell_status(hunter: Awake) -> Private[None]:
    yield hunter.tell(could_shoot_at_dawn(hunter.state, hunter.seat))


def tell_each(state: State) -> list[tuple[Seats, Detail]]:
    hunters = [seat for seat in state.living(state.holders(ROLE.id)) if has_powers(state, seat)]
    return [((seat,), could_shoot_at_dawn(state, seat)) for seat in hunters]


STATUS = Secret("hunter.status", SecretKind.YES_NO)
TURN = Turn(
    "hunter",
    Stage.OUTCOME,
    (NightQuestion("hunter.status", tell_status, picks=0, tells=STATUS, needs=DECIDE_DEATHS),),
    called=lambda state: not state.rules.reveal_roles and state.cards.count("hunter") == 1,
    passive=True,
)
# Several of them would see each other if they woke together, so each is told in his seat.
TURN_OF_SEVERAL = Turn(
    "hunters",
    Stage.OUTCOME,
    (),
    called=lambda state: not state.rules.reveal_roles and state.cards.count("hunter") > 1,
    news=SeatNews(STATUS, tell_each, matters_tonight=False, needs=DECIDE_DEATHS),
)
GUN = (Shot(), Holding("shot"))
ROLE: Role = Role(
    "hunter",
    "god",
    abilities=(TURN, TURN_OF_SEVERAL, *GUN, Skill("shot", abilities=GUN)),
    many=True,
)
