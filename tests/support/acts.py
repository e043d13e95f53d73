"""Looking into a game's state by the ids that a journal would save."""

from narrator.game.causes import ids_of


def last_act(state, action):
    return next((act for act in reversed(state.acts) if act.action.id == action), None)


def target(state, action):
    """The seat on which this round's act of that action landed."""
    act = last_act(state, action)
    return act.landed[0] if act and act.night == state.night else None


def named_causes(deaths):
    return {seat: ids_of(causes) for seat, causes in deaths.items()}
