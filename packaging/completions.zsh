#compdef pitlog
# Completions of pitlog for zsh.
local at=pitlog
local -a commands flags

while true; do
  commands=()
  flags=()

# @TOOLS@

  (( $#commands && CURRENT > 2 )) || break
  at+=" $words[2]"
  shift words
  (( CURRENT-- ))
done

if (( $#commands )); then
  _describe command commands
else
  _arguments $flags '*:file:_files'
fi
