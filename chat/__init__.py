"""Chat rooms, with muting and reports. The app that owns a room decides who may read what."""
