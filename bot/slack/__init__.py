"""Everything that knows Slack's libraries and payloads."""
