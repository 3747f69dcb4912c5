"""Questions asked of many battles."""
