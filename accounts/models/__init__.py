from accounts.models.about import About, Logo, NewsItem
from accounts.models.audit import AuditEntry
from accounts.models.club import Club, time_zones
from accounts.models.house_rules import HOUSE_RULES, HouseRuleFields
from accounts.models.idempotency import IdempotencyKey
from accounts.models.joining import (
    Application,
    Handover,
    Invitation,
    LinkCode,
    MergeRequest,
    SignInLink,
)
from accounts.models.mail_server import MailServer
from accounts.models.members import MAX_CHIPS, FormerName, Member, Player
from accounts.models.notices import (
    Delivery,
    MailFailure,
    Message,
    Notice,
    Recipient,
    Topic,
    TopicChoice,
)
from accounts.models.photos import Photo
from accounts.models.push import PushSubscription
from accounts.models.tokens import Token

__all__ = [
    "HOUSE_RULES",
    "MAX_CHIPS",
    "About",
    "Application",
    "AuditEntry",
    "Club",
    "Delivery",
    "FormerName",
    "Handover",
    "HouseRuleFields",
    "IdempotencyKey",
    "Invitation",
    "LinkCode",
    "Logo",
    "MailFailure",
    "MailServer",
    "Member",
    "MergeRequest",
    "Message",
    "NewsItem",
    "Notice",
    "Photo",
    "Player",
    "PushSubscription",
    "Recipient",
    "SignInLink",
    "Token",
    "Topic",
    "TopicChoice",
    "time_zones",
]
