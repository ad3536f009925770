"""The Gomocup protocol, spoken as an engine and as a manager."""
