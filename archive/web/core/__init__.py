"""What every feature of the site relies on: access, guards, errors, assets and requests."""
