"""The odds and risks that several pages show."""
