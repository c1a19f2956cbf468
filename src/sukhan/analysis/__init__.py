"""Measuring Sukhan."""
