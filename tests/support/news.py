"""A kind of notice for tests."""

import accounts.api.views  # noqa: F401  (it lists the kinds, and must not see the one below)
from accounts import notices
from accounts.models import Topic

NEWS = notices.declare("test_news", "News: %(text)s", Topic.RESULTS)


def tell(*people, key="1", text="hello"):
    notices.send(NEWS, [each.player_id for each in people], key, "/rules/", text=text)
