"""Writing, listing and exporting notes."""
