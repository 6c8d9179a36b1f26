"""A game on a page: scenes as SVG, frames, the step picker and the viewer."""
