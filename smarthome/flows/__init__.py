"""What leaves a home: which data, by which channel or integration, and where it ends up."""
