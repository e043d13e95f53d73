"""Public questions to the table, and the commands and menus that may interrupt them."""
