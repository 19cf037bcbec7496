# shellcheck shell=bash
# Completion for all of Maquette's commands. The words come from their own --help, so they are
# those of the version that will run. Anything else completes as a file.

# _maquette_words COMMAND WORD: what WORD may become, one on each line.
_maquette_words() {
    case $2 in
    --cfg=*:*)
        local key=${2#--cfg=}
        # The selectors are the names that every operation lists.
        smpirun -help-coll | awk -v key="${key%%:*}" '
            /^[a-z_]+$/ { is_chosen = key == "smpi/" $1; operations++ }
            /^  [^ ]/ { lists[$1]++; if (is_chosen) print "--cfg=" key ":" $1 }
            END {
                for (name in lists)
                    if (key == "smpi/coll-selector" && lists[name] == operations)
                        print "--cfg=" key ":" name
            }'
        ;;
    --cfg=*) smpirun --help | sed -n 's|^  \([a-z]*/[^: ]*:\).*|--cfg=\1|p' ;;
    -*)
        "$1" --help | awk '
            /^  -/ { for (i = 1; i == 1 || has_next; i++) { has_next = sub(/,$/, "", $i); print $i } }
            /--cfg/ { takes_options = 1 }
            END { if (takes_options) print "--cfg=" }'
        ;;
    esac
}

_maquette_complete() {
    local line=${COMP_LINE:0:$COMP_POINT} candidate
    local word=${line##*[[:space:]]}
    # bash replaces only $2, which follows the word's last "=" or ":".
    local kept=${word%"$2"}
    COMPREPLY=()
    while read -r candidate; do
        [[ $candidate == "$word"* ]] || continue
        COMPREPLY+=("${candidate#"$kept"}")
        [[ $candidate == *[=:] ]] && compopt -o nospace 2>/dev/null
    done < <(_maquette_words "$1" "$word" 2>/dev/null)
}

# zsh has no compopt, and so never adds a blank.
for maquette_command in "$(dirname "$(realpath "${BASH_SOURCE[0]:-$0}")")"/../bash-completion/completions/smpi*; do
    complete -o default ${ZSH_VERSION:+-o} ${ZSH_VERSION:+nospace} -F _maquette_complete "${maquette_command##*/}"
done
unset maquette_command
