"""Record text: reading it as people and programs write it, and writing it back."""
