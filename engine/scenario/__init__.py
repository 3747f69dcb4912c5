"""What users write, as frozen models."""
