"""What happens before a game."""
