-- Turns format 2 into format 3, which knows a game by a lasting id and by all that it has said, and can take changes
-- back. store/migrate/ fills the new tables from the temporary ones, in the same transaction.

CREATE TEMP TABLE old_source AS SELECT * FROM source;
CREATE TEMP TABLE old_supply AS SELECT * FROM supply;
CREATE INDEX temp.old_supply_in_order ON old_supply (source_id, position);
CREATE TEMP TABLE old_reading AS SELECT * FROM earlier_reading;
CREATE TEMP TABLE old_withdrawn AS SELECT * FROM withdrawn;
DROP TABLE supply;
DROP TABLE landmark;
DROP TABLE earlier_length;
DROP TABLE earlier_reading;
DROP TABLE withdrawn;
DROP TABLE source;

-- A rule set is its game and its options. Its name is for the views, which need no game's name beside these facts.
DROP TRIGGER IF EXISTS rule_set_renamed;
ALTER TABLE rule_set ADD COLUMN game TEXT NOT NULL DEFAULT '';
ALTER TABLE rule_set ADD COLUMN options TEXT NOT NULL DEFAULT '{}';  -- JSON. One that is left out has its default
ALTER TABLE rule_set ADD COLUMN letters_a_ply INTEGER NOT NULL DEFAULT 1;  -- in game.moves: 1 for a pit, 2 for a ball
ALTER TABLE rule_set ADD COLUMN scored INTEGER NOT NULL DEFAULT 1;
CREATE TRIGGER rule_set_changed AFTER UPDATE ON rule_set
WHEN old.game <> '' AND (old.id, old.game, old.options) IS NOT (new.id, new.game, new.options) BEGIN
  DELETE FROM index_segment;
END;

-- The highest number that a game has had. None is given twice.
CREATE TABLE numbering (
  last_game INTEGER NOT NULL
) STRICT;
INSERT INTO numbering VALUES (0);

-- Lasting ids. Games that were stored together have consecutive ones, and share a row. It outlives its games.
CREATE TABLE id_run (
  last_game INTEGER PRIMARY KEY,
  last_id INTEGER NOT NULL UNIQUE,
  games INTEGER NOT NULL
) STRICT;

-- The ids under which other databases know our games, and those of copies that `db dedupe` removed.
CREATE TABLE other_id (
  id INTEGER PRIMARY KEY,
  game_id INTEGER NOT NULL
) STRICT;

-- A log, a stream or a recording. A log that changed other than by growing has a row for each version.
CREATE TABLE source (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT,                        -- absolute; NULL for a pipe and for recorded games
  recorded INTEGER NOT NULL,        -- 1 if `pitlog record` or the page made its games
  games INTEGER NOT NULL,           -- the length of its supply
  repeats INTEGER NOT NULL,         -- 1 if it plays the same games again, as bots do
  tagged TEXT,                      -- JSON: its keys are the parts that `import --tag` has set
  tail_size INTEGER,                -- the text of its last record, which may have been cut off
  tail_digest INTEGER,
  imported_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;
CREATE INDEX source_by_path ON source (path);

-- What each source said, in its order: the fingerprint of each record, and the game that it is. A number that `game`
-- lacks is a deleted game. Rows with no source have what else games have said, as before and after a correction.
CREATE TABLE supply (
  id INTEGER PRIMARY KEY,
  source_id INTEGER REFERENCES source,
  position INTEGER NOT NULL,        -- of the row's first record, from 0. Of two rows with one, the later counts
  first_game INTEGER NOT NULL,
  games BLOB,                       -- eight bytes each, low byte first; NULL if they count up from first_game
  fingerprints BLOB NOT NULL        -- likewise
) STRICT;
CREATE INDEX supply_in_order ON supply (source_id, position);

-- Finds the rows of `supply` that have a fingerprint. It is derived, and store/supply_index.cpp has the layout.
CREATE TABLE index_supply_run (
  id INTEGER PRIMARY KEY,
  first_row INTEGER NOT NULL,
  last_row INTEGER NOT NULL,
  records INTEGER NOT NULL
) STRICT;
CREATE TABLE index_supply_page (
  id INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
) STRICT;

-- Finds a source where single fingerprints cannot. store/signatures.h lists the kinds.
CREATE TABLE signature (
  hash INTEGER NOT NULL,
  source_id INTEGER NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (hash, source_id)
) STRICT, WITHOUT ROWID;

-- A log whose supply is not what it said, and which is known by the digest of its first records instead.
CREATE TABLE sealed_log (
  digest TEXT NOT NULL,
  source_id INTEGER NOT NULL REFERENCES source,
  records INTEGER NOT NULL,
  PRIMARY KEY (digest, source_id)
) STRICT, WITHOUT ROWID;

-- The games that `import --replace` removed. They come back if the file at that path has them again.
CREATE TABLE withdrawn (
  game_id INTEGER PRIMARY KEY,
  path TEXT
) STRICT;

-- A run of `pitlog record` with no person in it. Its games are those of the source.
CREATE TABLE match_run (
  source_id INTEGER PRIMARY KEY REFERENCES source,
  seed TEXT NOT NULL,
  move_time TEXT,                   -- in seconds
  sprt TEXT,                        -- the bounds, as --sprt takes them
  sprt_model TEXT,
  tournament TEXT                   -- a digest of its conditions, by which a later run of it finds these games
) STRICT;

CREATE TABLE match_player (
  source_id INTEGER NOT NULL REFERENCES source,
  number INTEGER NOT NULL,          -- from 0, as the command line has them
  name TEXT NOT NULL,
  command TEXT NOT NULL,            -- such as search:4 or bot:./mine
  fingerprint TEXT NOT NULL,        -- of the command and the files that it names. Versions that were pooled have a + between
  time_control TEXT,
  PRIMARY KEY (source_id, number)
) STRICT, WITHOUT ROWID;

-- What `db log` lists.
CREATE TABLE change (
  id INTEGER PRIMARY KEY,
  made_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
  command TEXT NOT NULL,
  source_id INTEGER,                -- the stream or the recording whose next commit may go on with it
  added INTEGER NOT NULL,
  changed INTEGER NOT NULL,
  removed INTEGER NOT NULL
) STRICT;

-- How to take a change back, a step at a time from the last.
CREATE TABLE change_step (
  id INTEGER PRIMARY KEY,
  change_id INTEGER NOT NULL REFERENCES change,
  first_game INTEGER NOT NULL,      -- the numbers that it gave
  last_game INTEGER NOT NULL,
  first_supply INTEGER NOT NULL,    -- the first row that it added there, if any
  changeset BLOB NOT NULL           -- all else, as SQLite's session extension writes it
) STRICT;

DROP TRIGGER IF EXISTS game_deleted;
CREATE TRIGGER game_deleted AFTER DELETE ON game BEGIN
  DELETE FROM index_segment
  WHERE old.id BETWEEN first_game_id AND last_game_id AND old.id NOT IN (SELECT id FROM index_patch);
  DELETE FROM graded WHERE game_id = old.id;
  DELETE FROM correction WHERE game_id = old.id;
END;

-- The games that are paired, and not played yet.
CREATE INDEX game_paired ON game (id) WHERE result = 0 AND moves = '';

-- The index holds the ratings that a game's tags give.
ALTER TABLE index_patch ADD COLUMN tags TEXT;
DROP TRIGGER IF EXISTS game_tagged;
CREATE TRIGGER game_tagged AFTER UPDATE OF tags ON game WHEN old.tags IS NOT new.tags BEGIN
  DELETE FROM index_segment
  WHERE old.id BETWEEN first_game_id AND last_game_id AND old.id NOT IN (SELECT id FROM index_patch);
END;

DROP VIEW IF EXISTS plies;
CREATE VIEW plies (game, ply, side, move) AS
SELECT id, ply, CASE WHEN unicode(letters) < 97 THEN 'south' ELSE 'north' END,
       CASE
         WHEN upper(letters) = 'O' THEN 'swap'
         WHEN upper(letters) = 'ZZ' THEN 'pass'
         WHEN length(letters) = 1 THEN CAST(unicode(upper(letters)) - 64 AS TEXT)
         ELSE char(97 + (unicode(upper(letters)) - 65) % 12, 49 + (unicode(upper(letters)) - 65) / 12, 45,
                   97 + (unicode(upper(substr(letters, 2))) - 65) % 12,
                   49 + (unicode(upper(substr(letters, 2))) - 65) / 12)
       END
FROM (
  -- An array with an item for each ply gives the rows, and lets a condition on the game use its key.
  SELECT g.id, n.key + 1 AS ply, substr(g.moves, n.key * r.letters_a_ply + 1, r.letters_a_ply) AS letters
  FROM game AS g
  JOIN rule_set AS r ON r.id = g.rule_set_id
  JOIN json_each('[' || rtrim(replace(hex(zeroblob(length(g.moves) / r.letters_a_ply)), '00', '0,'), ',') || ']') AS n
);

DROP VIEW IF EXISTS games;
CREATE VIEW games (id, rules, start, event, round, date, south, north, result, south_score, north_score, played_out,
                   termination, plies, moves, tags, comments, source, pitlog_id) AS
SELECT g.id, r.name, g.start, e.name, g.round,
       CASE WHEN g.date IS NOT NULL THEN
         iif(g.date < 10000, '????', printf('%04d', g.date / 10000)) || '-' ||
         iif(g.date / 100 % 100 = 0, '??', printf('%02d', g.date / 100 % 100)) || '-' ||
         iif(g.date % 100 = 0, '??', printf('%02d', g.date % 100))
       END,
       s.name, n.name, CASE g.result WHEN 1 THEN '1-0' WHEN 2 THEN '0-1' WHEN 3 THEN '1/2-1/2' ELSE '*' END,
       g.south_score, g.north_score, g.played_out, g.termination, length(g.moves) / r.letters_a_ply,
       (SELECT coalesce(group_concat(move, ' '), '') FROM plies WHERE game = g.id), g.tags, g.comments, f.path,
       (SELECT iif(last_game - g.id < games, printf('g%016x', last_id - (last_game - g.id)), NULL)
        FROM id_run WHERE last_game >= g.id ORDER BY last_game LIMIT 1)
FROM game AS g
JOIN rule_set AS r ON r.id = g.rule_set_id
LEFT JOIN source AS f ON f.id = g.source_id
LEFT JOIN event AS e ON e.id = g.event_id
LEFT JOIN player AS s ON s.id = g.south_id
LEFT JOIN player AS n ON n.id = g.north_id;

-- By sequence of moves from the usual start, so unlike `pitlog stats openings` it does not join transpositions.
DROP VIEW IF EXISTS openings;
CREATE VIEW openings (rules, plies, line, games, south, draws, north, unfinished) AS
SELECT rules, plies, (SELECT group_concat(move, ' ') FROM plies WHERE game = example AND ply <= lines.plies),
       games, south, draws, north, unfinished
FROM (
  SELECT r.name AS rules, depth.value AS plies, min(g.id) AS example, count(*) AS games, sum(g.result = 1) AS south,
         sum(g.result = 3) AS draws, sum(g.result = 2) AS north, sum(g.result = 0) AS unfinished
  FROM game AS g
  JOIN rule_set AS r ON r.id = g.rule_set_id
  JOIN json_each('[1,2,3,4,5,6]') AS depth ON depth.value * r.letters_a_ply <= length(g.moves)
  WHERE g.start IS NULL
  GROUP BY r.name, depth.value, substr(g.moves, 1, depth.value * r.letters_a_ply)
) AS lines;
