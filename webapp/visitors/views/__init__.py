"""The pages about all that a visitor has."""
