"""The coach: reviews of finished hands, luck and skill, and hints in practice games."""
