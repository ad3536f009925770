"""What any process of the site needs: background tasks, time, logs, metrics and its port."""
