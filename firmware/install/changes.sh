# shellcheck shell=bash
# Every change to the system goes through here, which is what makes --dry-run and --root hold.
# Paths are as the installed system sees them.

refuse() {
    echo "install.sh: $*" >&2
    exit 2
}

# Says what comes next, and is false in a dry run.
doing() {
    if $DRY_RUN; then echo "would $*" && return 1; fi
    echo "$*"
}

# Runs a command that only looks.
ask() {
    if [[ $ROOT ]]; then chroot "$ROOT" "$@"; else "$@"; fi
}

# Runs a command that changes something.
run() {
    doing "run $*" || return 0
    ask "$@" </dev/null || give_up
}

give_up() {
    echo "install.sh: that failed. Mend what it names above, then run the installer again." >&2
    exit 1
}

# needs NAME is true if install/needs.py listed it in NEEDS.
needs() { grep -qx "$1" <<<"$NEEDS"; }

# holds PATH SOURCE is true if the system's file is the same as the source.
holds() { cmp -s "$ROOT$1" "$2"; }

# put PATH SOURCE writes a file. A pulled plug leaves the old file or the new one, never half
# of either. A third argument names a file whose owner and mode it takes.
put() {
    local target=$ROOT$1
    if holds "$1" "$2" || ! doing "write $1"; then return; fi
    mkdir -p "${target%/*}"
    if [[ ${3:-} ]]; then cp --attributes-only --preserve=mode,ownership "$3" "$target.new"; fi
    cat "$2" >"$target.new"
    sync "$target.new"
    mv "$target.new" "$target"
    sync "${target%/*}"
}

# edit PATH SOURCE writes a file that is the user's, and keeps its owner and mode. What it held
# is kept beside it for root alone, since a config may hold the Wi-Fi password.
edit() {
    local number=1
    if [[ ! -e $ROOT$1 ]]; then
        put "$1" "$2"
        return
    fi
    if holds "$1" "$2"; then return; fi
    while [[ -e $ROOT$1.bak$number ]]; do number=$((number + 1)); done
    put_secret "$1.bak$number" "$ROOT$1"
    put "$1" "$2" "$ROOT$1"
}

put_secret() { (umask 077 && put "$@"); }

# link PATH TARGET makes a symbolic link.
link() {
    if [[ $(readlink "$ROOT$1") == "$2" ]] || ! doing "link $1 to $2"; then return; fi
    mkdir -p "$ROOT${1%/*}"
    ln -sfn "$2" "$ROOT$1"
}

remove() {
    local path
    for path; do
        if [[ -e $ROOT$path || -L $ROOT$path ]] && doing "remove $path"; then
            rm -r "${ROOT}${path:?}"
        fi
    done
}

# This is Debian's own marker. It lasts until the reboot, so a second run still sees it.
want_reboot() { put /run/reboot-required /dev/null; }
reboot_is_due() { [[ -e $ROOT/run/reboot-required ]]; }
