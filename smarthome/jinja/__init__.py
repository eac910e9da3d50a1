"""Work out what Home Assistant's templates can come to, by parsing them. No template is ever rendered."""
