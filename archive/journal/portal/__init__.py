"""Reading the Sackson Portal: `guest` makes the requests, and `omeka` knows what to ask for."""
