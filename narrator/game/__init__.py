"""The rules. Nothing here knows of devices, clocks, files or wording."""
