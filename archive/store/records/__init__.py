"""Stored records: reading, writing, importing and changing them."""
