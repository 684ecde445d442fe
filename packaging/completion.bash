# shellcheck shell=bash
# Completion for asmheat. The options come from --help, so they are never out of date.

_asmheat() {
    local current=${COMP_WORDS[COMP_CWORD]} commands='record check dump explain summary diff export' command=() words=
    [[ $COMP_CWORD -gt 1 && " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=("${COMP_WORDS[1]}")
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --mode | --vs-mode) words='thrpt avgt sample ss' ;;
    --isa) words='x86-64 aarch64 riscv64 x86' ;;
    --syntax) words='att intel' ;;
    --format) words='png svg html txt md s' ;;
    --theme) words='light dark' ;;
    --unit) words='percent samples time' ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$1" "${command[@]}" --help | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
        elif ((COMP_CWORD == 1)); then
            words=$commands
            mapfile -t COMPREPLY < <(compgen -f -- "$current")
        fi
        ;;
    esac
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -o filenames -F _asmheat asmheat
