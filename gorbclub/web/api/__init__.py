"""The API's routes that draw on several apps, and what its OpenAPI schema says of all routes."""
