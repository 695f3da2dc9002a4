PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT);
INSERT INTO "entries" VALUES('answer:1:32c00efcbe53037b80389a0f021ce1f9460a6c76022aaeb9c7bf239cf968316f','{"fields": {"type": "feat"}, "failure": null, "usage": {"input_tokens": 3, "output_tokens": 2, "cost": null, "requests": 1}, "seconds": 0.024597939000159386}');
INSERT INTO "entries" VALUES('answer:1:5de617ae829a44884432573ffdad9b2c34fc2b228f16a4dc7ba105a5e28d8761','{"fields": {}, "failure": "The reply was empty.", "usage": {"input_tokens": 0, "output_tokens": 0, "cost": null, "requests": 0}, "seconds": 4.107099994143937e-05}');
COMMIT;
