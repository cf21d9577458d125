"""What makes a site a community's own: its name, its door, and what its people may do."""
