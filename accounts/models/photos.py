"""Members' photos."""

from django.db import models

from accounts.models.members import Player


class Photo(models.Model):
    """A small square WebP. It is in the database, so every process and backup has it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="photo")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"photo of player {self.player_id}"
