"""Check-in on a club night (the screen “The door”): arrivals, walk-ins and sign-in links."""
