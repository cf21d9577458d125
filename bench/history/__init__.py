"""What pages of history cost on a large site, against one a hundredth of its size."""
