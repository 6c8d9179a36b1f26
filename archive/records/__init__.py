"""Record text and the tree of steps: reading, writing, replaying and correcting."""
