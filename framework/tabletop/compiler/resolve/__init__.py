"""Finds what each name refers to, in every function, whether or not it is called."""
