"""A set-up form for tests in which the test itself is the moderator."""

from dataclasses import replace

from narrator.table.page_views import HostView, Option, RoleCard, Setting, SetupForm

YES_NO = (Option("yes", "Yes"), Option("no", "No"))
FORM = SetupForm(
    players=6,
    fewest_players=4,
    most_players=40,
    names=("Anna", "Siobhan=shiv on", "", "", "", ""),
    board=Setting("board", "Board", "usual", (Option("usual", "Usual"), Option("club", "Club"))),
    roles=(
        RoleCard("werewolf", "Werewolf", "The Werewolves choose a victim.", 2),
        RoleCard("seer", "Seer", "The Seer checks a player.", 1),
        RoleCard("witch", "Witch", "The Witch has two potions.", 0),
    ),
    filler=RoleCard("villager", "Villager", "A Villager votes.", 3),
    repeatable=("werewolf",),
    settings=(Setting("dead_follow", "The dead see everything", "no", YES_NO),),
    house_rules=(Setting("sheriff", "A Sheriff is elected", "yes", YES_NO),),
)


def setting_up(**changes):
    return HostView(volume=0.8, form=replace(FORM, **changes))
