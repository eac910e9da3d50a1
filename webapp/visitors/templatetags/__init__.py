"""Template tags with which the pages of settings and of homes show what covers both."""
