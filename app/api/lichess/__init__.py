"""What Lichess's Bot and Board clients need: streams, challenges and game chat."""
