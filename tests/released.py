"""A store as version 0.1.0 wrote it. Never make it anew: it stands for what users have on their disks.

Matches 1 and 2 are one file imported twice, and 1 was then corrected. Match 3 has photos, corrections, an
undo and a struck turn. Match 4 has a gap, a worked-out roll and a corrected result. Match 5 was deleted.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

_RECORD = Path(__file__).parent / "referee" / "store"
IMPORTED_FILE = Path(__file__).parent / "referee" / "formats" / "reports" / "match-claimed.mat"
# Each match's score and turns, as that version gave them.
AS_RELEASED = {
    int(key): facts for key, facts in json.loads((_RECORD / "released_store.json").read_text()).items()
}


def put_released_store(folder):
    (folder / "tableside.db").write_bytes(gzip.decompress((_RECORD / "released_store.db.gz").read_bytes()))


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()
