"""The notice that tells organizers about an import that has stopped half-way."""

from django.utils.translation import gettext_lazy as _

from accounts import notices

UNFINISHED = notices.declare(
    "import_unfinished",
    _(
        "The import of “%(source)s” has not finished. If it has stopped, import the same list"
        " again: nobody is added twice."
    ),
)
