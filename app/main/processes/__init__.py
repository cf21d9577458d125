"""The processes of one server: its folder, its Redis, its port and its workers."""
