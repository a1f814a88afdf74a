"""The rules of Горб as immutable values. Time and randomness come in as arguments."""
