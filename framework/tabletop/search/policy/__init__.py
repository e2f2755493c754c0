"""The small neural network that chooses each move of a playout, and what it is told."""
