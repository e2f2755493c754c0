"""Looking further ahead than a playout does: with a tree, or exactly."""
