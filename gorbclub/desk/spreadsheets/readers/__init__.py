"""Turns a file into rows of cells. The entry point is `files.read`.

Only `files` may import Django, since the rest runs in a process that must start quickly.
"""
