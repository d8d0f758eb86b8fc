# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. It asks the program.
# shellcheck shell=bash

_hexbench() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices='' files=()
    # bash splits DEVICE=PLACE into three words.
    if [[ $word == = ]]; then
        word='' before=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 3]}
    fi
    if ((COMP_CWORD == 1)); then
        choices=$(hexbench --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$(hexbench "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\) .*/\1/p')
    elif [[ $before == --on ]]; then
        choices='native chip process remote'
    elif [[ $before == --faults ]]; then
        choices='none drop delay duplicate reorder corrupt partition reboot stall outage'
    elif [[ $before == --vary ]]; then
        choices='none boot drift wrap timing version'
    elif [[ $before == --board && ${COMP_WORDS[1]} == virtual-board ]]; then
        choices='uno microbit'
    elif [[ $before == --board ]]; then
        choices=$(hexbench list | sed -n '/^Boards:/,/^[A-Z]/s/^  \([^ ]*\) .*/\1/p')
    elif [[ $before != -* && -n $word ]]; then
        # Files come first: with no match here, bash completes those.
        mapfile -t files < <(compgen -f -- "$word")
        ((${#files[@]} > 0)) || choices=$(hexbench list | sed -n '/^Kinds/q; s/^  \([^ ]*\) .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _hexbench hexbench
