"""Named openings, and the starts that a tournament has or that a form would give it."""
