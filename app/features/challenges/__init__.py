"""One game against a chosen opponent."""
