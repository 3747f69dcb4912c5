"""The players' screens, in words for someone who has read no rules."""
