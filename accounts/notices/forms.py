from django import forms
from django.http import QueryDict

from accounts import notices
from accounts.models import Member
from core.forms import EditForm


class TopicsForm(EditForm, forms.Form):
    """A checkbox for each topic on which the member can get email."""

    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(data, initial=dict.fromkeys(notices.wanted_topics(member), True))
        for topic in notices.topics_for(member):
            self.fields[topic.value] = forms.BooleanField(label=topic.label, required=False)
