"""`gorbclub simulate`: the real services, on a throwaway database and a simulated clock.

`without_faults` plays a tournament of bots. `with_faults` runs simulated people (`clients`,
`members`, `organizer`) against a simulated `network` and `server`, which inject `faults`, and
checks `invariants` and `secrecy` after every write.
"""
