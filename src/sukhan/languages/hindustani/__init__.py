"""Urdu and Hindi: one vocabulary, written in Urdu script, Devanagari or Roman."""
