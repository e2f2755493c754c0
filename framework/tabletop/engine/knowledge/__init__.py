"""What one seat remembers and can work out, and the whole games that would fit it."""
