"""The Sackson Archive. docs/architecture.md says which of its interfaces are public."""
