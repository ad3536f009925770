"""What every route shares: guards, error pages, rendering, sockets, uploads and rate limits."""
