"""Having the model write calls, and reading them."""
