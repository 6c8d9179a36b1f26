"""The archive away from its server: embeds, files, print and the static site."""
