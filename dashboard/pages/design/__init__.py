"""The pages under Design."""
