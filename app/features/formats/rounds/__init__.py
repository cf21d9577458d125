"""What a Swiss and a round robin share."""
