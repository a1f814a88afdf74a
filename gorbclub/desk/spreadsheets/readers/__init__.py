"""From a file to rows of cells, whatever they are a list of. `files.read` is the way in.

Only `files` may import Django, since the rest runs in a process that must start quickly.
"""
