"""What all formats share: settings, events, entrants, and the fold of a log."""
