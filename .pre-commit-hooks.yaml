# The whole tree is checked, not the changed files alone: that way pitlog.toml's exclusions hold, files such as
# package.json are passed over, and --no-duplicates sees every game.
- id: pitlog-validate
  name: pitlog validate
  description: Check Kalah and Po Sharam game records
  entry: tools/with-pitlog validate .
  language: script
  pass_filenames: false
  files: (?i)(\.(pgn|jsonl?|ndjson|csv|tsv|txt|log)(\.gz|\.zst)?|pitlog\.toml)$
