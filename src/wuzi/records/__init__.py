"""Game records: one tree, and a module for each file format."""
