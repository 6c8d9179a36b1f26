"""Speed, measured beside the peers. Run `python -m benchmarks`."""
