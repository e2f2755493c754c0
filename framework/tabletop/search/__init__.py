"""Fast playouts for bots: sampled worlds, played out by a policy that taught itself."""
