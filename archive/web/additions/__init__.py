"""What editors add to the catalogue: its forms, and a page for each addition."""
