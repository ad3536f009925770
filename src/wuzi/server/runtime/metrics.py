"""What a node reports to Prometheus, beside the library's own figures for the process."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Histogram("wuzi_request_seconds", "HTTP requests, by status.", ["status"])
SOCKETS = Gauge("wuzi_sockets", "Open WebSockets.")
DROPPED_SOCKETS = Counter("wuzi_dropped_sockets", "Sockets closed for a fault.", ["cause"])
MOVES = Counter("wuzi_moves", "Moves stored by this node.")
COMMIT_SECONDS = Histogram("wuzi_commit_seconds", "Commits, each of a group of changes.")
DATABASE_FAILURES = Counter("wuzi_database_failures", "Reads and writes that failed.")
REDIS_CONNECTED = Gauge("wuzi_redis_connected", "1 while this node is connected to Redis.")
COMPUTER_SECONDS = Histogram("wuzi_computer_seconds", "From asking the computer to its answer.")
