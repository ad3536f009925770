"""The analysis board: records, studies, live analysis and review."""
