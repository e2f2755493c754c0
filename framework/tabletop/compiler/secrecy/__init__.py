"""Follows hidden values through the IR: refuses leaks, and notes what each player may learn."""
