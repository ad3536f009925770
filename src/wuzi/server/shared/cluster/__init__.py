"""What several nodes share through Redis. Only a site with `--redis-url` imports this."""
