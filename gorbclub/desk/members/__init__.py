"""A member's whole account: its data, its closing, and its label as a bot's."""
