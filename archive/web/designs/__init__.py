"""The catalogue of designs, and a page for each."""
