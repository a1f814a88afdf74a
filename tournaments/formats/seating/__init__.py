"""Who sits with whom. Players are plain numbers here, and a table is a list of them."""

Tables = list[list[int]]
"""One round."""
