"""What users write: the frozen models, and their TOML, CSV and link forms."""
