"""What every front end draws and says. Only the names here are public."""
