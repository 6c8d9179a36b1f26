"""The Sackson Archive. Its public interfaces are the command line and the routes (docs/api.md)."""
