"""The engine's advice and reviews, beside a replay."""
