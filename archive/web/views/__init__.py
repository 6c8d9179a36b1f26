"""One module a feature. Each has a `blueprint`, which the app finds without a list."""
