"""`narrator simulate`."""

import sys
from collections import Counter
from statistics import mean, median

import click

from narrator.bots.simulation import CONFIDENCE, games_of, simulate, wilson_interval
from narrator.cli.options import DECK, with_config
from narrator.game.abilities import OwnWin
from narrator.game.victory import NOBODY
from narrator.settings.dealer import setup_for
from narrator.settings.schema import Config

MOST_GAMES = 1_000_000


@click.command("simulate")
@with_config(*DECK)
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=1000, help="How many to play.")
def command(config: Config, games: int) -> None:
    """Play many games among bots, and report who won and how long it took."""
    setup = setup_for(config)
    roles, reshuffle = config.registry.roles, not isinstance(config.deal, tuple)
    setups = games_of(setup, games, reshuffle, redraw_spare_from=None if config.spare else roles)
    with click.progressbar(setups, games, "Playing", file=sys.stderr, width=20) as progress:
        results = simulate(progress)

    cards = Counter(setup.cards)
    deck = ", ".join(f"{cards[role]} {role}" for role in roles if role in cards)
    click.echo(f"{games:,} games with seed {setup.seed}: {deck}\n")
    own_wins = [win.winner for role, win in roles.abilities(OwnWin) if role.id in cards]
    sides = ["good", "wolves", *reversed(own_wins), *({NOBODY} & results.wins.keys())]
    width = max(9, *map(len, sides))
    click.echo(f"{'Winner':<{width}}{'Games':>9}{'Share':>8}   {CONFIDENCE:.0%} interval (Wilson)")
    for side in sides:
        wins = results.wins[side]
        low, high = wilson_interval(wins, games)
        click.echo(f"{side:<{width}}{wins:>9,}{wins / games:>8.1%}   {low:.1%} to {high:.1%}")
    nights = results.nights
    click.echo(
        f"\nGame length in nights: mean {mean(nights):.1f}, median {median(nights):g}, "
        f"from {min(nights)} to {max(nights)}.\n"
        "Bots are not people: they do not talk, bluff or read faces. "
        "Use these rates to compare boards, not to predict your table."
    )
