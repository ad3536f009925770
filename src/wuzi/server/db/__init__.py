"""Keeping things in SQLite, PostgreSQL or MySQL."""
