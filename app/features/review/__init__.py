"""An engine goes through the finished games of an event, for its organisers and moderators."""
