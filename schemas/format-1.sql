-- Format 1 of a pitlog database. This file never changes once released: a later format is a script format-N.sql
-- that turns format N-1 into it. docs/database.md describes the views, which are the interface for SQL users.

CREATE TABLE rule_set (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE player (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
) STRICT;

-- Other spellings of a player's name. Imports store them as that player.
CREATE TABLE alias (
  name TEXT PRIMARY KEY,
  player_id INTEGER NOT NULL REFERENCES player
) STRICT;

CREATE TABLE event (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
) STRICT;

-- A path and the sequence of valid games read from it.
CREATE TABLE source (
  id INTEGER PRIMARY KEY,
  path TEXT,                        -- absolute; NULL for a pipe and for recorded games
  games INTEGER NOT NULL,           -- the length of the sequence
  digest TEXT,                      -- of the sequence; NULL if the stored games are no longer that sequence
  digest_before_last TEXT,          -- of all but its last game, which a growing log may yet complete
  last_game_id INTEGER,             -- that last game, if it was stored from here
  copy_of INTEGER REFERENCES source,  -- the source that had stored these games already
  imported_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
) STRICT;
CREATE INDEX source_by_path ON source (path);
CREATE INDEX source_by_digest ON source (digest);

CREATE TABLE game (
  id INTEGER PRIMARY KEY,
  source_id INTEGER NOT NULL REFERENCES source,
  rule_set_id INTEGER NOT NULL REFERENCES rule_set,
  south_id INTEGER REFERENCES player,
  north_id INTEGER REFERENCES player,
  date INTEGER,                     -- yyyymmdd, with 0 for a part that is not known
  result INTEGER NOT NULL CHECK (result BETWEEN 0 AND 3),  -- unfinished, South wins, North wins, draw
  played_out INTEGER NOT NULL CHECK (played_out IN (0, 1)),  -- the moves reach the end of the game
  south_score INTEGER,
  north_score INTEGER,
  -- South's plies are in capitals and North's in small letters.
  -- Kalah: a letter a ply, A for pit 1; O is swap.
  -- Po Sharam: two letters a ply, from and to; A to L are a1 to l1, M to X are a2 to l2; ZZ is pass.
  moves TEXT NOT NULL,
  event_id INTEGER REFERENCES event,
  round TEXT,
  termination TEXT,
  start TEXT,                       -- a set-up position
  tags TEXT,                        -- JSON: the other tags by name
  comments TEXT,                    -- JSON: by ply
  annotations TEXT                  -- JSON: by ply
) STRICT;

-- A person's game or a match that `pitlog record --resume` can go on with. Its games are those of the source.
CREATE TABLE recording (
  source_id INTEGER PRIMARY KEY REFERENCES source,
  settings TEXT NOT NULL            -- JSON: the flags by name, in order; a name may repeat
) STRICT;

-- What `pitlog analyze games` has proved. A value belongs to a position, so it holds whatever becomes of the games.
CREATE TABLE solved (
  rules TEXT NOT NULL,
  position TEXT NOT NULL,
  value INTEGER NOT NULL,           -- for the side to move: the final difference, or 1, 0 and -1 in Po Sharam
  best TEXT,                        -- a move that keeps the value
  PRIMARY KEY (rules, position)
) STRICT, WITHOUT ROWID;

-- The games that it has been through.
CREATE TABLE graded (
  game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE
) STRICT;

-- The position index. It is derived: games that no segment of the reader's version covers are replayed instead,
-- and the next writer covers them.
CREATE TABLE index_segment (
  first_game_id INTEGER PRIMARY KEY,
  last_game_id INTEGER NOT NULL,
  games INTEGER NOT NULL,
  version INTEGER NOT NULL
) STRICT;

-- A segment's games of one rule set: a run of bytes, kept in consecutive pages.
CREATE TABLE index_part (
  first_page_id INTEGER PRIMARY KEY,
  pages INTEGER NOT NULL,
  segment_id INTEGER NOT NULL REFERENCES index_segment,
  rule_set_id INTEGER NOT NULL REFERENCES rule_set
) STRICT;

CREATE TABLE index_page (
  id INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
) STRICT;

CREATE TRIGGER index_segment_deleted BEFORE DELETE ON index_segment BEGIN
  DELETE FROM index_part WHERE segment_id = old.first_game_id;
END;
CREATE TRIGGER index_part_deleted BEFORE DELETE ON index_part BEGIN
  DELETE FROM index_page WHERE id >= old.first_page_id AND id < old.first_page_id + old.pages;
END;

-- Whoever changes a game, in whatever program, drops what was derived from it.
CREATE TRIGGER game_inserted AFTER INSERT ON game BEGIN
  DELETE FROM index_segment WHERE new.id BETWEEN first_game_id AND last_game_id;
END;
CREATE TRIGGER game_updated
AFTER UPDATE OF id, rule_set_id, result, played_out, south_score, north_score, moves, start ON game BEGIN
  DELETE FROM index_segment
  WHERE old.id BETWEEN first_game_id AND last_game_id OR new.id BETWEEN first_game_id AND last_game_id;
  DELETE FROM graded WHERE game_id = old.id
    AND (old.id, old.rule_set_id, old.moves, old.start) IS NOT (new.id, new.rule_set_id, new.moves, new.start);
END;
CREATE TRIGGER game_deleted AFTER DELETE ON game BEGIN
  DELETE FROM index_segment WHERE old.id BETWEEN first_game_id AND last_game_id;
  DELETE FROM graded WHERE game_id = old.id;
END;
CREATE TRIGGER rule_set_renamed AFTER UPDATE ON rule_set BEGIN
  DELETE FROM index_segment;
END;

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
  SELECT g.id, n.key + 1 AS ply,
         substr(g.moves, n.key * (1 + (r.name GLOB 'sharam*')) + 1, 1 + (r.name GLOB 'sharam*')) AS letters
  FROM game AS g
  JOIN rule_set AS r ON r.id = g.rule_set_id
  JOIN json_each('[' || rtrim(replace(hex(zeroblob(length(g.moves) / (1 + (r.name GLOB 'sharam*')))), '00', '0,'), ',')
                 || ']') AS n
);

CREATE VIEW games (id, rules, start, event, round, date, south, north, result, south_score, north_score, played_out,
                   termination, plies, moves, tags, comments, source) AS
SELECT g.id, r.name, g.start, e.name, g.round,
       CASE WHEN g.date IS NOT NULL THEN
         iif(g.date < 10000, '????', printf('%04d', g.date / 10000)) || '-' ||
         iif(g.date / 100 % 100 = 0, '??', printf('%02d', g.date / 100 % 100)) || '-' ||
         iif(g.date % 100 = 0, '??', printf('%02d', g.date % 100))
       END,
       s.name, n.name, CASE g.result WHEN 1 THEN '1-0' WHEN 2 THEN '0-1' WHEN 3 THEN '1/2-1/2' ELSE '*' END,
       g.south_score, g.north_score, g.played_out, g.termination, length(g.moves) / (1 + (r.name GLOB 'sharam*')),
       (SELECT coalesce(group_concat(move, ' '), '') FROM plies WHERE game = g.id), g.tags, g.comments, f.path
FROM game AS g
JOIN rule_set AS r ON r.id = g.rule_set_id
LEFT JOIN source AS f ON f.id = g.source_id
LEFT JOIN event AS e ON e.id = g.event_id
LEFT JOIN player AS s ON s.id = g.south_id
LEFT JOIN player AS n ON n.id = g.north_id;

CREATE VIEW players (name, games, wins, draws, losses, unfinished) AS
SELECT p.name, count(*), sum(seat.result = seat.win), sum(seat.result = 3), sum(seat.result = 3 - seat.win),
       sum(seat.result = 0)
FROM (SELECT south_id AS id, result, 1 AS win FROM game UNION ALL SELECT north_id, result, 2 FROM game) AS seat
JOIN player AS p USING (id)
GROUP BY p.id;

-- By sequence of moves from the usual start, so unlike `pitlog stats openings` it does not join transpositions.
CREATE VIEW openings (rules, plies, line, games, south, draws, north, unfinished) AS
SELECT rules, plies, (SELECT group_concat(move, ' ') FROM plies WHERE game = example AND ply <= lines.plies),
       games, south, draws, north, unfinished
FROM (
  SELECT r.name AS rules, depth.value AS plies, min(g.id) AS example, count(*) AS games, sum(g.result = 1) AS south,
         sum(g.result = 3) AS draws, sum(g.result = 2) AS north, sum(g.result = 0) AS unfinished
  FROM game AS g
  JOIN rule_set AS r ON r.id = g.rule_set_id
  JOIN json_each('[1,2,3,4,5,6]') AS depth ON depth.value * (1 + (r.name GLOB 'sharam*')) <= length(g.moves)
  WHERE g.start IS NULL
  GROUP BY r.name, depth.value, substr(g.moves, 1, depth.value * (1 + (r.name GLOB 'sharam*')))
) AS lines;
