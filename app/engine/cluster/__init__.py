"""Which nodes are alive, who is connected to them, and when they were away."""
