"""`tabletop serve`: a lobby, and many tables that outlast the process."""
