"""Trains the policy by self-play, and caches the result."""
