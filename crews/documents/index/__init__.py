"""The stored passages: keeping them up to date, and searching them."""
