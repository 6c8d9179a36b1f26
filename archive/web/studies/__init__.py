"""Studies: prose with figures, written in Markdown."""
