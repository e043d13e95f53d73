"""The game's public questions. This package sees the game only through `PublicGame`."""
