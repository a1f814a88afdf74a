"""The base of every API view, and the routes that need only a member's account."""
