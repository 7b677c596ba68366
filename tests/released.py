"""Stores as releases wrote them. Never make them anew: they stand for what users have on their disks.

Format 1: matches 1 and 2 are one file imported twice, and 1 was then corrected. Match 3 has photos,
corrections, an undo and a struck turn. Match 4 has a gap, a worked-out roll and a corrected result. Match 5
was deleted.

Format 2: match 1 was followed from simulated sightings, with a wrong set-up, invalid throws, corrections and
an open question. Match 2 was tapped, with a cancelled roll, an early roll and a stray play. Match 3 is rolls
only. Match 4 is the same file imported, and then corrected.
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
AS_IN_FORMAT_2 = {
    int(key): facts for key, facts in json.loads((_RECORD / "format_2.json").read_text("utf-8")).items()
}


def put_released_store(folder):
    (folder / "tableside.db").write_bytes(gzip.decompress((_RECORD / "released_store.db.gz").read_bytes()))


def put_format_2_store(folder):
    (folder / "tableside.db").write_bytes(gzip.decompress((_RECORD / "format_2.db.gz").read_bytes()))


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()
