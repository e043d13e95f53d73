"""The moderator at a real table: it joins the rules to time, voices, keys and phones."""
