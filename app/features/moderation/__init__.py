"""Members report and block. Moderators mute, rename, suspend and ban."""
