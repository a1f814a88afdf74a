"""Knockout brackets: how they are laid out, and how players move through them."""
