"""Wording: cues become sentences and phrases become answers, from the data in `scripts/`."""
