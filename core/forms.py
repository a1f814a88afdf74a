"""Edit forms that store only what their user changed, whatever others have saved meanwhile."""

from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext as _

SNAPSHOT_FIELD = "opened"
"""The hidden field that holds every value and label as the page showed it."""

Texts = dict[str, str]
"""By field, as a browser would send them."""


class EditForm(forms.BaseForm):
    """For a form whose initial values are what is stored now.

    A field that the user left alone takes the stored value. One that they changed is refused if
    somebody else has changed it too, or if it has left the form because it can no longer change.
    The form then shows again on today's values, so saving a second time is an informed choice.
    Read the stored values and save the changes under one lock. A form may name fields that are
    `not_stored`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[SNAPSHOT_FIELD] = forms.CharField(
            required=False, widget=forms.HiddenInput, initial=self._pack
        )

    def full_clean(self) -> None:
        if not self.is_bound:
            super().full_clean()
            return
        stored = self._stored()
        opened, labels = self._unpack() or (stored, {})
        typed = {name: self._typed(name) for name in stored | opened}
        touched = [name for name in opened if typed[name] != opened[name]]
        untouched = {name: text for name, text in stored.items() if name not in touched}
        self.data = dict(self.data.items()) | untouched | {SNAPSHOT_FIELD: self._pack()}
        self.changed_data = [
            name for name in touched if name in stored and typed[name] != stored[name]
        ]
        super().full_clean()
        for name in self.changed_data:
            if stored[name] != opened[name]:
                message = _(
                    "While you were editing, this was changed to “%(value)s”."
                    " Save again to replace it with yours."
                )
                self.add_error(name, message % {"value": self._in_words(name, stored[name])})
        if frozen := [labels[name] for name in touched if name not in stored]:
            message = _(
                "Nothing was saved, since this can no longer be changed: %(labels)s."
                " Save again to keep any other changes."
            )
            quoted = [_("“%(label)s”") % {"label": label} for label in frozen]
            self.add_error(None, message % {"labels": ", ".join(quoted)})

    @property
    def changes(self) -> dict[str, Any]:
        """Of a valid form."""
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def _stored(self) -> Texts:
        left_out = {SNAPSHOT_FIELD, *getattr(self, "not_stored", ())}
        names = [name for name in self.fields if name not in left_out]
        return {name: _as_sent(self.fields[name], self[name].initial) for name in names}

    def _pack(self) -> str:
        stored = self._stored()
        labels = {name: str(self[name].label) for name in stored}
        return self._signer().sign_object([stored, labels], compress=True)

    def _unpack(self) -> tuple[Texts, Texts] | None:
        try:
            values, labels = self._signer().unsign_object(self.data.get(SNAPSHOT_FIELD, ""))
        except signing.BadSignature:
            return None
        return values, labels

    def _signer(self) -> signing.Signer:
        """So that what comes back names only fields that this form has had."""
        return signing.Signer(salt=f"{SNAPSHOT_FIELD}:{type(self).__name__}")

    def _typed(self, name: str) -> str:
        if field := self.fields.get(name):
            return _as_sent(field, self[name].data)
        return _tidy(self.data.get(name, ""))

    def _in_words(self, name: str, text: str) -> str:
        field = self.fields[name]
        if isinstance(field, forms.BooleanField):
            return _("Yes") if text else _("No")
        if isinstance(field, forms.ModelChoiceField) and text:
            return field.label_from_instance(field.to_python(text))
        if isinstance(field, forms.DateTimeField):
            return text.replace("T", " ")
        labels = {str(key): label for key, label in getattr(field, "choices", ())}
        return str(labels.get(text, text or "—"))


def _as_sent(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return "on" if value else ""
    shown: Any = field.widget.format_value(field.prepare_value(value))
    return _tidy("".join(shown or ""))  # a choice comes as a list of one


def _tidy(text: str) -> str:
    """Browsers send every line break as CRLF."""
    return "\n".join(text.strip().splitlines())
