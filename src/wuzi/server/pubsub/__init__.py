"""Messages between the parts of a node, and through Redis between nodes."""
