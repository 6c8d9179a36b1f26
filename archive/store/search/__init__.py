"""Full-text search, and the indexes behind it."""
