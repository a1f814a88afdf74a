"""The first game: three set hands that teach the rules.

Nothing of it is stored. The page sends the learner's moves so far, and gets back what follows.
"""
