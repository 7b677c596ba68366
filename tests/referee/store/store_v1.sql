-- A store as format version 1 wrote it.
BEGIN TRANSACTION;
CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, id INTEGER NOT NULL, body TEXT NOT NULL,
    photo INTEGER, PRIMARY KEY (match, id)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,'{"type":"Adjusted","names":["Player 1","Player 2"],"mode":"tapped_plays","silent":true}',NULL);
INSERT INTO "events" VALUES(1,1,'{"type":"Seated","t":0.5,"light_ace_slot":12,"colours":{"felt":[0,90,40],"points":[[200,30,30],[240,230,200]],"light":[250,250,250],"dark":[30,20,20]}}',NULL);
INSERT INTO "events" VALUES(1,2,'{"type":"Noted","t":1.0,"sentence":"Check the set-up."}',NULL);
INSERT INTO "events" VALUES(1,3,'{"type":"OpeningTied","t":2.0,"value":4}',NULL);
INSERT INTO "events" VALUES(1,4,'{"type":"Rolled","t":5.0,"player":0,"roll":"32","opening":true}',1);
INSERT INTO "events" VALUES(1,5,'{"type":"Played","t":9.5,"player":0,"play":"8/5 6/5","after":"0000024020000500000000002000000050300005000000000020","illegal":true,"basis":1080588470}',NULL);
INSERT INTO "events" VALUES(1,6,'{"type":"Corrected","replacements":{"4":[{"type":"Rolled","t":5.0,"player":0,"roll":"31","inferred":true,"opening":true}]}}',NULL);
INSERT INTO "events" VALUES(1,7,'{"type":"Thrown","t":11.0,"player":1,"values":[4,3],"verdict":"invalid","reason":"cocked","sentence":"A die is cocked: throw again."}',NULL);
INSERT INTO "events" VALUES(1,8,'{"type":"Rolled","t":11.0,"player":1,"roll":"43","overrules":7}',NULL);
INSERT INTO "events" VALUES(1,9,'{"type":"Played","t":15.0,"player":1,"play":"13/9 13/12","after":"0000005030000500000000002000000240200005000000000020","illegal":true,"basis":3891745416}',NULL);
INSERT INTO "events" VALUES(1,10,'{"type":"Replayed"}',NULL);
INSERT INTO "events" VALUES(1,11,'{"type":"Played","t":18.0,"player":1,"play":"24/18 13/11","after":"0000005030010400001000001000000240200005000000000020","late":true,"illegal":true,"basis":3891745416}',NULL);
INSERT INTO "events" VALUES(1,12,'{"type":"LetStand"}',NULL);
INSERT INTO "events" VALUES(1,13,'{"type":"Rolled","player":0,"roll":"64"}',NULL);
INSERT INTO "events" VALUES(1,14,'{"type":"Played","player":0,"play":"24/20 13/7*","after":"0000024120000400000010001000000050300104000000000011","basis":2431636117}',NULL);
INSERT INTO "events" VALUES(1,15,'{"type":"Doubled","player":1}',NULL);
INSERT INTO "events" VALUES(1,16,'{"type":"Beavered","player":0}',NULL);
INSERT INTO "events" VALUES(1,17,'{"type":"Took","player":1}',NULL);
INSERT INTO "events" VALUES(1,18,'{"type":"Resigned","player":0}',NULL);
INSERT INTO "events" VALUES(1,19,'{"type":"Undone","targets":[18]}',NULL);
INSERT INTO "events" VALUES(1,20,'{"type":"Resigned","player":1,"win":2}',NULL);
INSERT INTO "events" VALUES(1,21,'{"type":"GameStarted","score":[16,0]}',NULL);
INSERT INTO "events" VALUES(1,22,'{"type":"PositionSet","player":1,"position":"c0000030000000000000000000b0000400000000000000000000","cube":{"value":2,"owner":1}}',NULL);
INSERT INTO "events" VALUES(1,23,'{"type":"Doubled","player":1}',NULL);
INSERT INTO "events" VALUES(1,24,'{"type":"Passed","player":0}',NULL);
INSERT INTO "events" VALUES(1,25,'{"type":"Gap","t":60.0,"player":0,"after":"c0000030000000000000000000b0000400000000000000000000"}',NULL);
INSERT INTO "events" VALUES(1,26,'{"type":"Ended","winner":0,"points":1}',NULL);
INSERT INTO "events" VALUES(1,27,'{"type":"Rolled","t":90.0,"player":1,"roll":"65","opening":true}',NULL);
INSERT INTO "events" VALUES(1,28,'{"type":"Asked","t":90.0,"text":"What was rolled?","choices":[{"label":"6-5","replacements":{}},{"label":"6-4","replacements":{"27":[{"type":"Rolled","t":90.0,"player":1,"roll":"64","opening":true}]}}],"about":27}',NULL);
INSERT INTO "events" VALUES(1,29,'{"type":"Answered","question":28,"choice":1}',NULL);
INSERT INTO "events" VALUES(1,30,'{"type":"Asked","t":91.0,"text":"Was the cube turned?","choices":[{"label":"No","replacements":{}}],"about":30}',NULL);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, created TEXT NOT NULL, updated TEXT NOT NULL,
    settings TEXT NOT NULL, summary TEXT NOT NULL
);
INSERT INTO "matches" VALUES(1,'2026-12-25T13:44:44+00:00','2026-12-25T13:44:44+00:00','{"names": ["Light", "Dark"], "length": 0, "rules": {"cube": true, "triple_win": true, "crawford": true, "jacoby": true, "beavers": true, "automatic_doubles": 1, "opening_rethrow": false, "dice_on_checkers": false, "roll_half": "right", "shared_dice": false, "illegal_plays": "condone", "call_window": "until_roll", "premature_rolls": "void"}, "score": [0, 0], "post_crawford": false, "mode": "hands_free", "silent": false, "tags": {"Site": "Club"}}','{"names": ["Player 1", "Player 2"], "length": 0, "mode": "tapped_plays", "score": [17, 2], "games": 4, "finished": false, "questions": 1}');
CREATE TABLE photos (
    id INTEGER PRIMARY KEY, match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, jpeg BLOB NOT NULL
);
INSERT INTO "photos" VALUES(1,1,X'6A706567');
CREATE INDEX photos_by_match ON photos (match);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',1);
COMMIT;
PRAGMA user_version = 1;
