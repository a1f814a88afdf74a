"""A tournament's public page, the projector, and the tournament news shown at closed tables."""
