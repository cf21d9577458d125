"""The rating ledger as people read it: histories, rating lists, and an admin's adjustment."""
