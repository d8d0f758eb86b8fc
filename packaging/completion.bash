# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. It asks the program.
# shellcheck shell=bash

_hexbench() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices
    if ((COMP_CWORD == 1)); then
        choices=$(hexbench --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$(hexbench "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\) .*/\1/p')
    elif [[ $before == --on ]]; then
        choices='native chip process remote'
    elif [[ $before == --board ]]; then
        choices=$(hexbench list | sed -n '/^Boards:/,/^[A-Z]/s/^  \([^ ]*\) .*/\1/p')
    elif [[ $before != -* && -n $word ]]; then
        choices=$(hexbench list | sed -n '/^Kinds/q; s/^  \([^ ]*\) .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}
complete -o default -F _hexbench hexbench
