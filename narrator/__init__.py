"""An offline Werewolf moderator that speaks, listens, and keeps the rules and the secrets."""
