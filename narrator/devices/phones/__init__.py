"""Phones as private stations, and the table's page. Start with `opening.open_phones`."""
