"""Declaring, matching and running commands."""
