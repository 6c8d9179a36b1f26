"""Listing, entering, setting up and correcting records."""
