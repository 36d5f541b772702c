# Completions of pitlog for fish.
function __pitlog_is_at
    test "$argv[2..]" = (string join ' ' -- (commandline -opc)[2..] | string collect --allow-empty)
end

function __pitlog_is_in
    string match -q -- "$argv[2..] *" (string join ' ' -- (commandline -opc)[2..] '')
end

# @TOOLS@
