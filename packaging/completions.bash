# Completions of pitlog for bash.
# shellcheck shell=bash
declare -gA _pitlog_commands=() _pitlog_flags=() _pitlog_values=()

# @TOOLS@

_pitlog() {
  local word=$2 before=$3 at=pitlog index words
  for ((index = 1; index < COMP_CWORD; index++)); do
    [[ -n ${_pitlog_flags["$at ${COMP_WORDS[index]}"]-} ]] || break
    at+=" ${COMP_WORDS[index]}"
  done
  # In --format=json, bash takes the sign for a word.
  [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
  if [[ -n ${_pitlog_values["$at $before"]+set} ]]; then
    words=${_pitlog_values["$at $before"]}
  elif [[ $word == -* ]]; then
    words=${_pitlog_flags[$at]---help --version}
  else
    words=${_pitlog_commands[$at]-FILE}
  fi
  if [[ $words == FILE ]]; then
    COMPREPLY=()
    compopt -o default
  else
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  fi
}
complete -F _pitlog pitlog
