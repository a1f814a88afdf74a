"""The door on a club night: walk-ins, check-in and sign-in links."""
