"""The two keys that are not characters. Every kind of keyboard maps its own keys to these."""

OK = "ok"  # `#` or Enter
CLEAR = "clear"  # `*` or Backspace
