"""The picture beside a player's name: one of the club's own faces, or a member's photo."""
