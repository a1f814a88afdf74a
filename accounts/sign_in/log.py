"""Refused sign-ins, for the host's log."""

import logging

from django.http import HttpRequest

from accounts.models import Member
from core import metrics

logger = logging.getLogger(__name__)


def refused(request: HttpRequest, member_id: int | None, why: str) -> None:
    """Never with the name as it was typed: people type their password there."""
    metrics.REFUSED_SIGN_INS.inc()
    whom = f"member {member_id}" if member_id else "an unknown name"
    logger.info("Sign-in refused from %s for %s: %s", request.META.get("REMOTE_ADDR"), whom, why)


def wrong_code(request: HttpRequest, user: Member, **_signal: object) -> None:
    refused(request, user.pk, "wrong second factor")
