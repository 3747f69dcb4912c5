"""What a scenario holds, in words: its armies, heroes, gambits and events."""
