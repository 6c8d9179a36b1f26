"""A record's own page, and its variations."""
