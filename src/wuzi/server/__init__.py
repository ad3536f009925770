"""The site: one folder for each feature, and below them the folders that all features share."""
