"""OAuth both ways: apps act for our users, and other sites' accounts sign in here."""
