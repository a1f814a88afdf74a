"""The parts of the REST API that need no model. The base views are in `accounts.api.base`."""
