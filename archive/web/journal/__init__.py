"""The diary: its timeline, days, people and terms."""
