"""Lessons and puzzles: ordinary records, shown with their moves hidden for the reader to find."""
