"""What any part may need: Redis, SQL, errors, limits, tasks and metrics."""
