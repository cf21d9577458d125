"""The record of every use of a power over other people or their events."""
