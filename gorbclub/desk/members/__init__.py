"""What spans a member's whole account: exporting its data, renaming, closing and the bot label."""
