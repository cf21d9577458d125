"""What a member is told wherever they are on the site, and what waits until they come."""
