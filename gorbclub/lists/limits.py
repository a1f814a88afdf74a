"""How large a list may be. Each limit is checked before the work that it would make slow."""

from django.utils.translation import gettext as _

from realtime.refusals import Refusal

MEGABYTE = 2**20
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 20 * MEGABYTE
"""The longest list takes about 15 MB as a workbook's XML."""
MAX_MEMBERS = 50_000
MAX_TITLE_ROWS = 30
MAX_FILLED_ROWS = MAX_MEMBERS + MAX_TITLE_ROWS + 1
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000
"""Empty ones count, since they take time too."""
MAX_SHEETS = 50
EXCEL_ROWS = 1_048_576


def too_large() -> Refusal:
    message = _("The file is larger than %(size)d MB. Split it, or delete what is not needed.")
    return Refusal("too_large", message % {"size": MAX_BYTES // MEGABYTE})


def too_large_unpacked() -> Refusal:
    message = _("Unpacked, the workbook is larger than %(size)d MB. Save the list alone, as CSV.")
    return Refusal("too_large", message % {"size": MAX_UNPACKED_BYTES // MEGABYTE})


def too_long() -> Refusal:
    message = _("The list has more than %(rows)d rows. Split it into several.")
    return Refusal("too_many_rows", message % {"rows": MAX_MEMBERS})


def too_sprawling() -> Refusal:
    message = _(
        "There are too many columns, sheets or empty cells. Copy the list alone into a new file."
    )
    return Refusal("too_many_cells", message)
