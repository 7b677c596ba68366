"""Each format of the store, as a change to the one before. A released format is never edited."""

from referee.store._database import FormatChange

_FORMAT_1 = (
    """CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, created TEXT NOT NULL, updated TEXT NOT NULL,
    settings TEXT NOT NULL, summary TEXT NOT NULL
)""",
    """CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, id INTEGER NOT NULL, body TEXT NOT NULL,
    photo INTEGER, PRIMARY KEY (match, id)
) WITHOUT ROWID""",
    """CREATE TABLE photos (
    id INTEGER PRIMARY KEY, match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, jpeg BLOB NOT NULL
)""",
    "CREATE INDEX photos_by_match ON photos (match)",
)
_FORMAT_2 = (
    "ALTER TABLE matches ADD COLUMN fingerprint TEXT",
    "CREATE INDEX matches_by_fingerprint ON matches (fingerprint)",
    """CREATE TABLE attachments (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, name TEXT NOT NULL, content BLOB NOT NULL,
    PRIMARY KEY (match, name)
)""",
)
# Events may now hold "messages", warnings and checks, which a reader of format 2 would take for damage.
_FORMAT_3 = (
    # A new table would have SQLite move a page, which fails if that one is torn.
    "ALTER TABLE matches ADD COLUMN suspect INTEGER",
    # These catch another program's edit.
    *(
        f"""CREATE TRIGGER {name} AFTER {change} BEGIN
    UPDATE matches SET suspect = 1 WHERE id = old.{key} AND suspect IS NULL;
END"""
        for name, change, key in (
            ("event_changed", "UPDATE OF match, id, body ON events", "match"),
            ("event_deleted", "DELETE ON events", "match"),
            ("settings_changed", "UPDATE OF settings ON matches", "id"),
        )
    ),
)

FORMAT_CHANGES = (
    FormatChange(_FORMAT_1),
    # Format 1 did not mark imports. An empty fingerprint is worked out when a file may be that match.
    FormatChange((*_FORMAT_2, "UPDATE matches SET fingerprint = ''"), keeps_copy=True),
    FormatChange(_FORMAT_3),
)
FORMAT_VERSION = len(FORMAT_CHANGES)
