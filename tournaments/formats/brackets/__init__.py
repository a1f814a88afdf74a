"""Brackets: their shape, and how players move through one."""
