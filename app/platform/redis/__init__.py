"""Access to Redis, alone or as a cluster."""
