from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.members import Member, Player
from banks.models import Posting


class AuditEntry(models.Model):
    """What an organizer did, to whom and why. Written in the same transaction as the action."""

    class Action(models.TextChoices):
        CHIPS = "chips", _("Gave or took chips")
        RESET_LINK = "reset_link", _("Made a password link")
        SIGN_IN_LINK = "sign_in_link", _("Made a sign-in link")
        LINK_USED = "link_used", _("A sign-in link was used")
        LINK_CONFIRMED = "link_confirmed", _("Confirmed who holds a sign-in link")
        TAKEN_BACK = "taken_back", _("A member took their account back")
        SECOND_FACTOR = "second_factor", _("Turned off two-step sign-in")
        ACCESS = "access", _("Changed a role or access")
        LABELLED = "labelled", _("Labelled an account as a bot")
        UNLABELLED = "unlabelled", _("Took the bot label off an account")
        DECLARED = "declared", _("A member declared their account a bot")
        APPROVED = "approved", _("Approved an application")
        DECLINED = "declined", _("Declined an application")
        CLAIMED = "claimed", _("Confirmed a member's claim to their name")
        CLAIM_DECLINED = "claim_declined", _("Declined a claim to a name")
        CLAIM_UNDONE = "claim_undone", _("Undid the approval of a claim")
        INVITED = "invited", _("Made an invitation")
        UNINVITED = "uninvited", _("Revoked an invitation")
        WALK_IN = "walk_in", _("Added a walk-in")
        ADMITTED = "admitted", _("Let a player in at the door")
        CLOSED = "closed", _("A member closed their account")
        CLOSED_FOR = "closed_for", _("Closed a suspended member's account")
        DATA_EXPORT = "data_export", _("Downloaded a suspended member's data")
        RENAMED = "renamed", _("Renamed a member")
        NAME_CHANGED = "name_changed", _("A member changed their name")
        FULL_NAME = "full_name", _("Changed a member's full name")
        PHOTO_REMOVED = "photo_removed", _("Removed a member's photo")
        MERGE_ASKED = "merge_asked", _("Asked to merge two records")
        MERGE_AGREED = "merge_agreed", _("Agreed to a merge")
        MERGE_DECLINED = "merge_declined", _("Turned a merge down")
        MERGED = "merged", _("Merged two records")
        LINE_REMOVED = "line_removed", _("Removed a chat message")
        REPORT_DISMISSED = "report_dismissed", _("Dismissed a chat report")
        CLUB = "club", _("Changed the club's settings")
        MAIL_SET_UP = "mail_set_up", _("Set up the club's mail")
        MAIL_APPROVED = "mail_approved", _("Approved the club's mailbox")
        MAIL_OFF = "mail_off", _("Turned the club's mail off")
        ABOUT = "about", _("Changed what the club says about itself")
        NEWS = "news", _("Posted or changed news")
        NEWS_DELETED = "news_deleted", _("Deleted news")
        RULING = "ruling", _("Made a ruling")
        ANSWER = "answer", _("Answered a call")
        BOTS = "bots", _("Entered or withdrew bots")
        REMOVAL = "removal", _("Removed a player from a tournament")
        SCORECARD = "scorecard", _("Entered a table's result")
        OVERRULE = "overrule", _("Overruled a player's result")
        START = "start", _("Started a tournament")
        TOURNAMENT = "tournament", _("Scheduled or changed a tournament")
        PRESET = "preset", _("Saved a preset")
        PRESET_REMOVED = "preset_removed", _("Removed a preset")
        POSTPONE = "postpone", _("Postponed a tournament")
        CHECK_IN = "check_in", _("Checked a player in")
        BACK = "back", _("Marked a player as back")
        KEPT_APART = "kept_apart", _("Kept two players apart")
        REUNITED = "reunited", _("Stopped keeping two players apart")
        PAUSE = "pause", _("Paused play")
        RESUME = "resume", _("Resumed play")
        TIME = "time", _("Added time")
        LAST_ROTATION = "last_rotation", _("Called the last rotation")
        BREAK_ENDED = "break_ended", _("Ended a break")
        ROUNDS = "rounds", _("Added or dropped a round")
        ANNOUNCEMENT = "announcement", _("Made an announcement")
        RELEASE = "release", _("Released a round's seating")
        SWAP = "swap", _("Swapped two players")
        REDRAW = "redraw", _("Drew a round again")
        SUBSTITUTE = "substitute", _("Replaced a player")
        CANCEL = "cancel", _("Cancelled a tournament")
        SEASON = "season", _("Set up or changed a season")
        SEASON_CLOSED = "season_closed", _("Closed a season")
        SEASON_DELETED = "season_deleted", _("Deleted a season")
        IMPORT = "import", _("Imported members")
        RESULTS = "results", _("Added or corrected past results")
        RESULTS_UNDONE = "results_undone", _("Removed past results")
        EXPORT = "export", _("Exported a list")
        RATINGS = "ratings", _("Rebuilt the ratings")

    at = models.DateTimeField(_("time"), default=timezone.now)
    organizer = models.ForeignKey(
        Member, models.PROTECT, null=True, related_name="+", verbose_name=_("organizer")
    )
    """It is empty if no organizer acted, as for a command run on the server."""
    action = models.CharField(_("action"), max_length=16, choices=Action, db_column="deed")
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", verbose_name=_("player")
    )
    detail = models.CharField(_("details"), max_length=200, blank=True)
    changes = models.TextField(blank=True, default="", db_default="")
    """Written and read by `accounts.changes`."""
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    is_own_table = models.BooleanField(_("own table"), default=False)
    """Whether the organizer was playing at the table concerned."""
    posting = models.OneToOneField(
        Posting, models.PROTECT, null=True, related_name="audit_entry", verbose_name=_("posting")
    )
    token = models.CharField(max_length=20, blank=True, editable=False)
    """The token of a `OnceForm`, for an action that a second tap would otherwise repeat."""

    class Meta:
        verbose_name = _("audit log entry")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return self.get_action_display()
