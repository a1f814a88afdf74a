"""`gorbclub restore`. Start at `replacement`.

The backup is loaded (`loader`) into a new database (`sqlite`, `postgresql`) and brought into line
with what has happened since (`reconciliation`). Only then does it replace the old database.
"""
