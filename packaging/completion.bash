# shellcheck shell=bash
# Completes pqvp's commands, options, schemes, blocks and boards, by asking pqvp itself.

# The first column of the table in `pqvp list` whose heading starts with $2.
_pqvp_listed() {
    "$1" list | awk -v kind="$2" '/^$/ { on = 0 } on && /^[^ ]/ { print $1 } $1 == kind { on = 1 }'
}

_pqvp() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words=""
    if [[ $COMP_CWORD -eq 1 ]]; then
        words=$("$program" --help | awk '/^  / { print $1 }')
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>&1 | awk '/^  --/ { print $1 }')
    else
        case $previous in
        --board) words=$(_pqvp_listed "$program" board) ;;
        --engine) words="jit interp" ;;
        --impl) words="hw sw golden" ;;
        --rtl | fuzz | build | area) words="all $(_pqvp_listed "$program" block)" ;;
        cosim | kat | leak | partition | sweep) words=$(_pqvp_listed "$program" scheme) ;;
        regress) words="smoke nightly" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _pqvp pqvp
