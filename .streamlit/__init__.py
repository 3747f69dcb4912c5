"""Ships config.toml in the wheel, so the installed command has the checkout's settings."""
