def stored_ids(store):
    """Every record that is not deleted, oldest first."""
    return [
        row[0] for row in store.db.rows("SELECT id FROM records WHERE deleted = '' ORDER BY key")
    ]
