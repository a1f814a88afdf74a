"""A round's way: drawn, seated at tables, its results taken in, and at last the prizes."""
