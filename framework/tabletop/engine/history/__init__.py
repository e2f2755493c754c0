"""How a state came to be: what was put into it, and the referee's notes of what followed."""
