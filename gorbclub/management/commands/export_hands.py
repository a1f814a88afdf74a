import json
from typing import Any

from games.models import Hand
from gorbclub.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print every finished hand that may be shown, oldest first, as gorb-hand/1 lines."

    def handle(self, *args: Any, **options: Any) -> None:
        for hand in Hand.objects.shown().with_proofs().order_by("finished_at", "pk").iterator(500):
            self.stdout.write(json.dumps(hand.export()))
