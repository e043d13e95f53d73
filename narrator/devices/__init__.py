"""The real devices behind the table's ports: sound, voice, hearing, stations and phones."""
