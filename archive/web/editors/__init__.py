"""Who may change the archive."""
