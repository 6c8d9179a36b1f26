"""Stored notes, and what they are on."""
