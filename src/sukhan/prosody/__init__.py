"""Readings, metres and the paths of one through the other. Nothing here knows a language."""
