"""Turning sound into answers."""
