PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT);
INSERT INTO "entries" VALUES('d87319ca30cf86f7a7553d19d433cf03df491ded:scripted:2d26b299af80:full','Opens the package.');
INSERT INTO "entries" VALUES('a3fb760795740aaf9d1d7214700801da82fa9247:scripted:2d26b299af80:full','Adds up prices.');
INSERT INTO "entries" VALUES('e6cce0be102434942711f9796756e07975cf5470:scripted:2d26b299af80:full','Names the project.');
COMMIT;
