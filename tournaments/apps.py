from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        # These register themselves when imported: signal receivers, and the admin classes that
        # autodiscovery misses because they are outside `admin/`.
        import tournaments.control_room.receivers
        import tournaments.ratings.admin
        import tournaments.receivers
        import tournaments.rulings.admin
        import tournaments.seasons.admin  # noqa: F401
