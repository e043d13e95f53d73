"""Phones as private stations, and the table's page. Start with `server.open_phones`."""
