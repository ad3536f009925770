"""Both sides of the Gomocup protocol: the engine ("brain"), and the manager that runs engines."""
