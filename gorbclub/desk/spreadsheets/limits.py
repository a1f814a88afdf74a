"""How large a list may be."""

MEGABYTE = 2**20
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
"""The longest list takes about 15 MB as the XML of an xlsx, and several times that in an ods."""
MAX_MEMBERS = 50_000
MAX_TITLE_ROWS = 30
MAX_TOP_ROWS = MAX_TITLE_ROWS + 2
"""The titles, and headings that take two rows."""
MAX_FILLED_ROWS = MAX_MEMBERS + MAX_TOP_ROWS
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000
"""Empty ones count, since they take time too."""
MAX_CHARACTERS = 20_000_000
"""A workbook stores a text once, however many cells show it."""
MAX_SHEETS = 50
EXCEL_ROWS = 1_048_576

READ_TIMEOUT = 30
MAX_MEMORY = 512 * MEGABYTE
"""For the process that reads a file."""
