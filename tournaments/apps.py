from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        import tournaments.entries.bot_label  # it declares kinds of notice
        import tournaments.ratings.admin  # the admin finds only an app's own `admin` module
        import tournaments.rulings.admin
        import tournaments.seasons.admin  # noqa: F401
        from games.signals import table_closed, table_held
        from tournaments import invalidation, receivers

        table_closed.connect(receivers.table_stopped)
        table_held.connect(receivers.table_stopped)
        post_save.connect(receivers.club_saved, sender="accounts.Club")
        post_save.connect(receivers.member_saved, sender="accounts.Member")
        post_save.connect(invalidation.member_saved, sender="accounts.Member")
        post_save.connect(invalidation.player_saved, sender="accounts.Player")
        post_save.connect(invalidation.raise_unfinished, sender="tournaments.KeptApart")
        post_delete.connect(invalidation.raise_unfinished, sender="tournaments.KeptApart")
