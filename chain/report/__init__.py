"""Answers as sentences, tables and JSON, shared by the command and the dashboard."""
