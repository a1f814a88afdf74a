"""A player's profile: results, rating, chips, luck and skill."""
