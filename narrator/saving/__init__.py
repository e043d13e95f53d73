"""Saved games: the journal file, its records, and the session that keeps a game in step with it."""
