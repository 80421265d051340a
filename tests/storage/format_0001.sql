-- A shop as format 0001 stores it. Never edit this: every later version must open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE allowances (
	player_hash TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	used INTEGER NOT NULL, 
	PRIMARY KEY (player_hash)
);
INSERT INTO "allowances" VALUES('dde7267d16b8592f124ee7ae8a1d4c70e42533d3293bd3d3f3ee146c22a637ae',20812,1);
INSERT INTO "allowances" VALUES('a14183b2adcfb1865e51d6858a4c84626c2d73866078f4c9503082d99d5645d5',20812,1);
CREATE TABLE catalogs (
	digest TEXT NOT NULL, 
	source TEXT NOT NULL, 
	used_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "catalogs" VALUES('36264eaea66ea7d0f0384c8a4d2d9ef479b608d59b1204c75fec99e152684379','stats = {atk = {cost = 6, cap = 100}, spd = {cost = 4, cap = 150}, def = {cost = 5, cap = 120}}
rarities = [{name = "common", from_percent = 0, colour = "#9da5b0"}]
[prototypes.sword]
category = "weapon"
atk = 12
spd = 6
def = 2
base_price = 120
',1.79818253053019499782e+09);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server BIGINT NOT NULL, 
	player TEXT NOT NULL, 
	name TEXT NOT NULL, 
	active BOOLEAN NOT NULL, 
	gold BIGINT NOT NULL CHECK (gold >= 0)
);
INSERT INTO "characters" VALUES(1,1100000000000000001,'1','Adventurer',1,300);
INSERT INTO "characters" VALUES(2,1100000000000000001,'2','Adventurer',1,500);
CREATE TABLE commissions (
	id TEXT NOT NULL, 
	server BIGINT NOT NULL, 
	player TEXT NOT NULL, 
	character_id BIGINT NOT NULL, 
	request TEXT NOT NULL, 
	budget BIGINT, 
	buy_at_once BOOLEAN NOT NULL, 
	reworks TEXT, 
	catalog TEXT NOT NULL, 
	state TEXT NOT NULL, 
	note TEXT NOT NULL, 
	item JSON, 
	paid BIGINT, 
	created_at DOUBLE NOT NULL, 
	started_at DOUBLE, 
	answered_at DOUBLE, 
	changed_at DOUBLE NOT NULL, 
	attempt INTEGER NOT NULL, 
	enqueued BOOLEAN NOT NULL, 
	crashes INTEGER NOT NULL, 
	worker TEXT, 
	finished BOOLEAN NOT NULL, 
	channel_id BIGINT, 
	message_id BIGINT, 
	revision INTEGER NOT NULL, 
	stale BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(catalog) REFERENCES catalogs (digest), 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "commissions" VALUES('pu7jjp6',1100000000000000001,'1',1,'something',200,0,NULL,'36264eaea66ea7d0f0384c8a4d2d9ef479b608d59b1204c75fec99e152684379','bought','','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Rainsong", "description": "It hums."}',200,1.79818253046366262433e+09,NULL,1.79818253048010182385e+09,1.79818253050982522966e+09,1,0,0,NULL,1,NULL,NULL,2,0);
INSERT INTO "commissions" VALUES('a9d6rvd',1100000000000000001,'2',2,'a sword',200,0,NULL,'36264eaea66ea7d0f0384c8a4d2d9ef479b608d59b1204c75fec99e152684379','queued','',NULL,NULL,1.79818253053004908558e+09,NULL,NULL,1.79818253053004908558e+09,1,0,0,NULL,0,NULL,NULL,0,0);
CREATE TABLE items (
	id TEXT NOT NULL, 
	server BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	item JSON NOT NULL, 
	paid BIGINT NOT NULL, 
	acquired_at DOUBLE NOT NULL, 
	name_key TEXT NOT NULL, 
	prototype TEXT NOT NULL, 
	category TEXT NOT NULL, 
	rarity TEXT NOT NULL, 
	tier INTEGER NOT NULL, 
	price BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "items" VALUES('pu7jjp6',1100000000000000001,1,'{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Rainsong", "description": "It hums."}',200,1.79818253050822710993e+09,'rainsong','sword','weapon','rare',2,200);
CREATE TABLE ledger (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server BIGINT NOT NULL, 
	character_id BIGINT NOT NULL, 
	amount BIGINT NOT NULL, 
	balance BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	note TEXT NOT NULL, 
	other_id BIGINT, 
	"key" TEXT, 
	at DOUBLE NOT NULL, 
	FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE, 
	UNIQUE ("key")
);
INSERT INTO "ledger" VALUES(1,1100000000000000001,1,500,500,'start','',NULL,NULL,1.79818253043671417231e+09);
INSERT INTO "ledger" VALUES(2,1100000000000000001,1,-200,300,'bought','Rainsong (pu7jjp6)',NULL,'buy:pu7jjp6:1798182530.4636626',1.79818253050688815113e+09);
INSERT INTO "ledger" VALUES(3,1100000000000000001,2,500,500,'start','',NULL,NULL,1.79818253052017903333e+09);
CREATE TABLE messages (
	id INTEGER NOT NULL, 
	server BIGINT NOT NULL, 
	player TEXT NOT NULL, 
	role TEXT NOT NULL, 
	content TEXT NOT NULL, 
	item JSON, 
	PRIMARY KEY (id)
);
INSERT INTO "messages" VALUES(1,1100000000000000001,'1','user','something',NULL);
INSERT INTO "messages" VALUES(2,1100000000000000001,'1','assistant','Rainsong: It hums.','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Rainsong", "description": "It hums."}');
CREATE TABLE paintings (
	id TEXT NOT NULL, 
	png BLOB NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE servers (
	server BIGINT NOT NULL, 
	rules JSON NOT NULL, 
	catalog TEXT, 
	logged_to BIGINT, 
	PRIMARY KEY (server), 
	FOREIGN KEY(catalog) REFERENCES catalogs (digest)
);
INSERT INTO "servers" VALUES(1100000000000000001,'{"sell_percent": 75}',NULL,NULL);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	model_health TEXT, 
	PRIMARY KEY (id)
);
CREATE INDEX characters_by_player ON characters (server, player);
CREATE INDEX messages_by_player ON messages (server, player, id);
CREATE INDEX commissions_by_character ON commissions (character_id);
CREATE INDEX commissions_by_state ON commissions (state, server, player, created_at);
CREATE INDEX commissions_stale ON commissions (stale);
CREATE INDEX commissions_unfinished ON commissions (finished);
CREATE INDEX items_by_character ON items (character_id, acquired_at);
CREATE INDEX ledger_by_character ON ledger (character_id, id);
CREATE INDEX ledger_by_server ON ledger (server, id);
CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger WHEN EXISTS (SELECT 1 FROM characters WHERE id = OLD.character_id)
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',2);
INSERT INTO "sqlite_sequence" VALUES('ledger',3);
COMMIT;
