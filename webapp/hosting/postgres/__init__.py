"""A database backend. `ENGINE` in the settings names this package, and Django looks for `base` in it."""
