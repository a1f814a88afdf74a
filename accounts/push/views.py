"""What pages and the service worker call to manage this browser's subscription."""

from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.public_url import shareable
from accounts.push import keys, sending, subscriptions
from accounts.push.forms import SubscriptionForm
from accounts.push.sending import Status
from accounts.visitors import MemberRequest
from accounts.zones import viewers_zone
from core import rate_limits

SUBSCRIBE_RATE = (30, 600)
TEST_RATES = ((3, 60), (20, 24 * 3600))
TEST_LIFETIME = timedelta(minutes=1)


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST", "DELETE"])
def subscription(request: MemberRequest) -> HttpResponse:
    session_key = request.session.session_key or ""
    own = subscriptions.of_session(session_key)
    if request.method == "DELETE":
        own.delete()
    elif request.method == "POST":
        form = SubscriptionForm(request.POST)
        if not form.is_valid():
            return JsonResponse({"errors": form.errors}, status=400)
        if rate_limits.hit(f"push:{request.user.pk}", SUBSCRIBE_RATE):
            return _answer(_("Wait a minute, then try again."), 429)
        site_url = shareable(request, "")[:300]
        details = {"site_url": site_url, "time_zone": viewers_zone(request) or ""}
        subscriptions.subscribe(request.user, session_key, **details, **form.cleaned_data)
    # The worker has no page from which to take the token.
    return JsonResponse({"key": keys.public_key(), "csrf": get_token(request), "on": own.exists()})


@never_cache
@login_required
@require_POST
def send_test(request: MemberRequest) -> HttpResponse:
    """Send past the outbox, so that the member hears at once what became of it."""
    own = subscriptions.of_session(request.session.session_key)
    if rate_limits.hit(f"test push:{request.user.pk}", *TEST_RATES):
        return _answer(_("You have sent many tests. Try again later."), 429)
    text, expires_at = _("Notifications work on this device."), timezone.now() + TEST_LIFETIME
    push = sending.Push(text, "/notices/", "test", expires_at, "high")
    device = own.first()
    status = sending.send(device, push).status if device else Status.GONE
    if status == Status.SENT:
        return _answer(_("Sent. If nothing appears, check this device's notification settings."))
    if status == Status.GONE:
        own.delete()
        return _answer(_("This device no longer takes notifications. Turn them on again."), 410)
    # Saying more would let a member explore other hosts.
    return _answer(_("The club could not reach this browser's notification service."), 409)


def _answer(message: str, status: int = 200) -> HttpResponse:
    return JsonResponse({"message": message}, status=status)
