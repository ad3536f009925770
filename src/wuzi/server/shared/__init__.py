"""Storage, the bus, engine jobs and the web plumbing that every feature uses."""
