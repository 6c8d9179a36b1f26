"""Studies: Markdown with a title, kept with every revision."""
