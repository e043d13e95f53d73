"""Roles that are written as data: what a definition may say, and the role that it makes."""
