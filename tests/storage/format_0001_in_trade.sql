-- A shop in format 0001, with work in every state. Never edit this: every later version must open it.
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
INSERT INTO "allowances" VALUES('dde7267d16b8592f124ee7ae8a1d4c70e42533d3293bd3d3f3ee146c22a637ae',20813,2);
INSERT INTO "allowances" VALUES('a14183b2adcfb1865e51d6858a4c84626c2d73866078f4c9503082d99d5645d5',20813,3);
INSERT INTO "allowances" VALUES('c5f6e7261189712e95d67df5351e69edf5f4a7415b7e2180517684f625ff5ec2',20813,1);
CREATE TABLE catalogs (
	digest TEXT NOT NULL, 
	source TEXT NOT NULL, 
	used_at DOUBLE NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "catalogs" VALUES('14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','
[stats.atk]
cost = 6
cap = 100

[stats.spd]
cost = 4
cap = 150

[stats.def]
cost = 5
cap = 120

[[rarities]]
name = "common"
from_percent = 0
colour = "#9da5b0"

[[rarities]]
name = "uncommon"
from_percent = 20
colour = "#3fb950"

[[rarities]]
name = "rare"
from_percent = 60
colour = "#3b8eea"

[[rarities]]
name = "epic"
from_percent = 120
colour = "#b05cf0"

[prototypes.dagger]
category = "weapon"
atk = 6
spd = 10
def = 0
base_price = 60
about = "small hidden blade"

[prototypes.sword]
category = "weapon"
atk = 12
spd = 6
def = 2
base_price = 120
about = "long blade"

',1.79826252479815173147e+09);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	server BIGINT NOT NULL, 
	player TEXT NOT NULL, 
	name TEXT NOT NULL, 
	active BOOLEAN NOT NULL, 
	gold BIGINT NOT NULL CHECK (gold >= 0)
);
INSERT INTO "characters" VALUES(1,1100000000000000001,'1','Adventurer',1,700);
INSERT INTO "characters" VALUES(2,1100000000000000001,'2','Adventurer',1,900);
INSERT INTO "characters" VALUES(3,1100000000000000001,'3','Adventurer',1,900);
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
INSERT INTO "commissions" VALUES('ad45j5j',1100000000000000001,'1',1,'a sword',200,0,NULL,'14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','bought','','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Rainsong", "description": "It hums."}',200,1.79826252459131932263e+09,NULL,1.79826252460698390008e+09,1.79826252463318800927e+09,1,0,0,NULL,1,77,1,3,0);
INSERT INTO "commissions" VALUES('2nnuk3d',1100000000000000001,'1',1,'a sword',200,0,NULL,'14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','offered','','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Standing", "description": "It hums."}',NULL,1.79826252464465570447e+09,NULL,1.79826252465631461138e+09,1.79826252466497302053e+09,1,0,0,NULL,1,77,2,2,1);
INSERT INTO "commissions" VALUES('j9zcfft',1100000000000000001,'2',2,'a sword',200,0,NULL,'14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','awaiting','','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Awaiting", "description": "It hums."}',NULL,1.79826252467919278144e+09,NULL,1.79826252469117140765e+09,1.79826252470197176934e+09,1,0,0,NULL,1,77,3,2,1);
INSERT INTO "commissions" VALUES('udzuhus',1100000000000000001,'2',2,'a sword',200,0,NULL,'14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','reworked','','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Reworked", "description": "It hums."}',NULL,1.79826252470966434478e+09,NULL,1.79826252472089624405e+09,1.7982625247571372986e+09,1,0,0,NULL,1,77,4,2,1);
INSERT INTO "commissions" VALUES('dt8hm58',1100000000000000001,'2',2,'make it a dagger',100,0,'udzuhus','14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','running','Forging',NULL,NULL,1.79826252475880885126e+09,1798262524.76244,NULL,1.79826252476246881487e+09,1,0,0,'0123456789ab',0,77,NULL,1,1);
INSERT INTO "commissions" VALUES('hkjaxwc',1100000000000000001,'1',1,'good evening',NULL,0,NULL,'14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','queued','',NULL,NULL,1.79826252477037143709e+09,NULL,NULL,1.79826252477037143709e+09,1,0,0,NULL,0,77,NULL,0,0);
INSERT INTO "commissions" VALUES('gjryypw',1100000000000000001,'3',3,'a sword',200,0,NULL,'14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','failed','No.',NULL,NULL,1798262524.78283,NULL,1.79826252478663229945e+09,1.79826252478666234017e+09,1,0,0,NULL,1,NULL,NULL,1,0);
INSERT INTO "commissions" VALUES('qq3gydp',1100000000000000001,'3',3,'a dagger',70,1,NULL,'14d9fc3520c25606a45b0096a3ce15c1b6ce9a8eff1a47a50f428dd64bcb5b35','queued','',NULL,NULL,1.79826252479803752899e+09,NULL,NULL,1.79826252479803752899e+09,1,0,0,NULL,0,NULL,NULL,0,0);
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
INSERT INTO "items" VALUES('ad45j5j',1100000000000000001,1,'{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Rainsong", "description": "It hums."}',200,1.79826252463168215754e+09,'rainsong','sword','weapon','rare',2,200);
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
INSERT INTO "ledger" VALUES(1,1100000000000000001,1,900,900,'start','',NULL,NULL,1.79826252458486533164e+09);
INSERT INTO "ledger" VALUES(2,1100000000000000001,1,-200,700,'bought','Rainsong (ad45j5j)',NULL,'buy:ad45j5j:1798262524.5913193',1.79826252463069438929e+09);
INSERT INTO "ledger" VALUES(3,1100000000000000001,2,900,900,'start','',NULL,NULL,1.7982625246758303642e+09);
INSERT INTO "ledger" VALUES(4,1100000000000000001,3,900,900,'start','',NULL,NULL,1.79826252477946090697e+09);
CREATE TABLE messages (
	id INTEGER NOT NULL, 
	server BIGINT NOT NULL, 
	player TEXT NOT NULL, 
	role TEXT NOT NULL, 
	content TEXT NOT NULL, 
	item JSON, 
	PRIMARY KEY (id)
);
INSERT INTO "messages" VALUES(1,1100000000000000001,'1','user','a sword',NULL);
INSERT INTO "messages" VALUES(2,1100000000000000001,'1','assistant','Rainsong: It hums.','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Rainsong", "description": "It hums."}');
INSERT INTO "messages" VALUES(3,1100000000000000001,'1','user','a sword',NULL);
INSERT INTO "messages" VALUES(4,1100000000000000001,'1','assistant','Standing: It hums.','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Standing", "description": "It hums."}');
INSERT INTO "messages" VALUES(5,1100000000000000001,'2','user','a sword',NULL);
INSERT INTO "messages" VALUES(6,1100000000000000001,'2','assistant','Awaiting: It hums.','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Awaiting", "description": "It hums."}');
INSERT INTO "messages" VALUES(7,1100000000000000001,'2','user','a sword',NULL);
INSERT INTO "messages" VALUES(8,1100000000000000001,'2','assistant','Reworked: It hums.','{"prototype": "sword", "category": "weapon", "base": {"atk": 12, "spd": 6, "def": 2}, "bonuses": {"atk": 0, "spd": 20, "def": 0}, "stats": {"atk": 12, "spd": 26, "def": 2}, "base_price": 120, "bonus_gold": {"atk": 0, "spd": 80, "def": 0}, "price": 200, "rarity": "rare", "tier": 2, "colour": "#3b8eea", "sprite": "sword", "name": "Reworked", "description": "It hums."}');
CREATE TABLE paintings (
	id TEXT NOT NULL, 
	png BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "paintings" VALUES('ad45j5j',X'706E67');
INSERT INTO "paintings" VALUES('2nnuk3d',X'756E736F6C6420706E67');
CREATE TABLE servers (
	server BIGINT NOT NULL, 
	rules JSON NOT NULL, 
	catalog TEXT, 
	logged_to BIGINT, 
	PRIMARY KEY (server), 
	FOREIGN KEY(catalog) REFERENCES catalogs (digest)
);
INSERT INTO "servers" VALUES(1100000000000000001,'{"starting_gold": 900, "sell_percent": 75, "approval_tier": 2}',NULL,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('characters',3);
INSERT INTO "sqlite_sequence" VALUES('ledger',4);
COMMIT;
