"""Time controls and clocks as values. Time is an argument, in integer milliseconds."""
