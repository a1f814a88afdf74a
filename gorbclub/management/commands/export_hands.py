import json
import sys
from collections.abc import Iterable
from typing import Any

from games.models import Hand
from gorbclub.database import DatabaseCommand
from gorbclub.management.terminal import with_progress


class Command(DatabaseCommand):
    help = "Print every finished hand that may be shown, oldest first, as gorb-hand/1 lines."

    def handle(self, *args: Any, **options: Any) -> None:
        shown = Hand.objects.shown()
        hands: Iterable[Hand] = shown.with_proofs().order_by("finished_at", "pk").iterator(500)
        if not sys.stdout.isatty():  # where the hands themselves show that it is at work
            hands = with_progress(hands, "Exporting", shown.count())
        for hand in hands:
            self.stdout.write(json.dumps(hand.export()))
