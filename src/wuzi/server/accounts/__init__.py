"""Guests, accounts and logins."""
