# shellcheck shell=bash
# Source this from bash or zsh. It puts the Maquette that holds it first on the path, where `man`
# finds the pages too, shows it to pkg-config, and turns completion on.

maquette_root=$(realpath "$(dirname "$(realpath "${BASH_SOURCE[0]:-$0}")")/../..")
[[ $PATH == "$maquette_root/bin:"* ]] || PATH=$maquette_root/bin:$PATH
[[ ${PKG_CONFIG_PATH:-}: == "$maquette_root/lib/pkgconfig:"* ]] ||
    export PKG_CONFIG_PATH=$maquette_root/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
# The same search is made for a MANPATH that has an empty entry.
[[ -z ${MANPATH:-} || $MANPATH == :* ]] || MANPATH=:$MANPATH

# zsh has `compdef` once the user has turned its completion on.
if [[ ${ZSH_VERSION:-} ]] && command -v compdef >/dev/null; then
    autoload -Uz bashcompinit && bashcompinit
fi
if command -v complete >/dev/null; then
    # shellcheck source=tools/package/completion.bash
    source "$maquette_root/share/maquette/completion.bash"
fi
unset maquette_root
