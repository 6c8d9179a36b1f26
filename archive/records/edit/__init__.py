"""Changing a record: tree edits, aligning two versions, and the entry in progress."""
