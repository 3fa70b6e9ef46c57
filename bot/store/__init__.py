"""SQL storage. Each module holds one table's queries, which run in the caller's transaction."""
