"""Secret questions and secrets, at night and for a dying player. Only this package handles them."""
