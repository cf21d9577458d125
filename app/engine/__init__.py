"""Keeps games and tournaments as logs in Redis, and makes them go on. It knows no HTTP."""
