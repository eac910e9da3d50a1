"""What an administrator does to accounts. It reaches into every app, so it stands above them all."""
