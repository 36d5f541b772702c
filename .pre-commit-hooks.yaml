# pre-commit names the files that are being committed, as they are staged. One run sees them all, for --no-duplicates.
- id: pitlog-validate
  name: pitlog validate
  description: Check records of Kalah, its sister games and Po Sharam
  entry: tools/with-pitlog validate --only-logs
  language: script
  require_serial: true
  files: (?i)\.(pgn|jsonl?|ndjson|csv|tsv|txt|log|xlsx|ods)(\.gz|\.zst|\.bz2|\.xz)?$
