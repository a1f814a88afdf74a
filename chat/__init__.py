"""Chat rooms, with mute and report. Their owners say who hears what."""
