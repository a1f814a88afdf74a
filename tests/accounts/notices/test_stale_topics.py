import re

from django.urls import reverse

from accounts.models import Member, Topic


def test_a_topic_that_has_left_the_form_is_refused_by_name(desk, organizer, settings):
    settings.SENDS_MAIL = True
    Member.objects.filter(pk=organizer.pk).update(email="olga@example.org")
    url = reverse("notice_choices")
    [opened] = re.findall(r'name="opened" value="([^"]+)"', desk.get(url).text)
    Member.objects.filter(pk=organizer.pk).update(role="member")
    kept = {topic.value: "on" for topic in Topic if topic != Topic.DESK}
    answer = desk.post(url, kept | {"opened": opened})
    assert f"can no longer be changed: “{Topic.DESK.label}”." in answer.text
