"""What editors add to the catalogue, and the catalogue with all of it laid over."""
