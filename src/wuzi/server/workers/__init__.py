"""Work that runs in other processes: engine jobs, and reading and writing files."""
