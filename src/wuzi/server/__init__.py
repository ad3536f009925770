"""The site: one folder a feature, over `shared`, which imports none of them."""
