"""Tournaments, from the calendar to the prizes, with seasons and ratings.

- `formats/`: the pure rules for draws, points, tie-breaks, prizes, ratings and seasons.
- `schedule/`, `entries/`, `rounds/`: a tournament's life, in that order.
- `results/`: snapshots, standings and prizes, computed from what is stored.
- `pages/`, `api/`: what players see.
- `admin/`, `control_room/`, `rulings/`, `in_person/`, `organizer_actions`: what organizers do.
- `seasons/`, `ratings/`: what adds up over many tournaments.
- `locking`: how any service changes a tournament.
"""
