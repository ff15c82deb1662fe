# shellcheck shell=bash
# Installs the units, and the account that may use the pins and the games.

ACCOUNT=wahoo-pi
SERVICE_GROUPS=("$ACCOUNT" gpio i2c spi)
OTHER_UNITS=(wahoo-pi-settings.service wahoo-pi-root.socket wahoo-pi-root@.service)

systemd_is_running() { [[ -d $ROOT/run/systemd/system ]]; }

# is_system passwd|group NAME is true if the name has a system's number, and so is nobody's login.
is_system() { grep -qsE "^$2:[^:]*:[0-9]{1,3}:" "$ROOT/etc/$1"; }

add_users() {
    local group
    rename_old_account
    # Raspberry Pi OS has the last three. The unit would not start without one of them.
    for group in "${SERVICE_GROUPS[@]}"; do
        grep -qs "^$group:" "$ROOT/etc/group" || run groupadd --system "$group"
    done
    grep -qs "^$ACCOUNT:" "$ROOT/etc/passwd" || run useradd --system --gid "$ACCOUNT" \
        --home-dir "$GAMES" --no-create-home --shell /usr/sbin/nologin "$ACCOUNT"
    run install -d -o "$ACCOUNT" -g "$ACCOUNT" -m 2770 "$GAMES"
    # The games may belong to a login named wahoo, which the first release took for its own.
    run chown -R "$ACCOUNT:$ACCOUNT" "$GAMES"
    add_maker "${SUDO_USER:-root}"
}

# The first release called its account wahoo, which is also the name that owners give their login.
# A rename keeps its number, and so its files and the members of its group.
rename_old_account() {
    local file
    grep -qsx 'User=wahoo' "$ROOT$UNIT" || return 0
    if systemd_is_running; then run systemctl stop wahoo-pi-settings.service wahoo-pi.service; fi
    if is_system passwd wahoo; then run usermod --login "$ACCOUNT" wahoo; fi
    if is_system group wahoo; then run groupmod --new-name "$ACCOUNT" wahoo; fi
    for file in "$ROOT$UNIT.d"/*.conf; do
        [[ -f $file ]] || continue
        sed -E "/^\s*(User|Group|SupplementaryGroups)\s*=/s/([= ])wahoo(\s|$)/\1$ACCOUNT\2/" \
            "$file" >"$SCRATCH/override"
        edit "${file#"$ROOT"}" "$SCRATCH/override"
    done
}

# The maker joins the groups, so that `wahoo-pi status` and `wahoo-pi doctor` need no sudo.
add_maker() {
    local maker=$1 group
    if [[ $maker == root ]] || ! grep -qs "^$maker:" "$ROOT/etc/passwd"; then return; fi
    for group in "${SERVICE_GROUPS[@]}"; do
        if ! grep -qsE "^$group:.*[:,]$maker(,|$)" "$ROOT/etc/group"; then
            run usermod --append --groups "$group" "$maker"
            want_reboot
        fi
    done
}

drop_ins_are_right() { [[ ! $(DRY_RUN=true install_drop_ins) ]]; }

install_drop_ins() {
    if needs voice; then
        put "$UNIT.d/voice.conf" "$CHECKOUT/systemd/voice.conf"
    else
        remove "$UNIT.d/voice.conf"
    fi
    # The first release opened the network with these two.
    remove "$UNIT.d"/{web,low-port}.conf
}

restart_service() {
    systemd_is_running || return 0
    run systemctl daemon-reload
    run systemctl --no-block restart wahoo-pi.service
}

install_service() {
    local name
    for name in "${OTHER_UNITS[@]}" wahoo-pi.service; do
        put "$UNITS/$name" "$CHECKOUT/systemd/$name"
    done
    install_drop_ins
    run systemctl --quiet enable wahoo-pi.service
    restart_service
}

remove_service() {
    local name
    if [[ ! -e $ROOT$UNIT ]]; then return; fi
    if systemd_is_running; then
        # The settings unit is stopped first, since it may restart the game.
        for name in wahoo-pi-settings.service wahoo-pi.service wahoo-pi-root.socket; do
            [[ ! -e $ROOT$UNITS/$name ]] || run systemctl stop "$name"
        done
    fi
    run systemctl --quiet disable wahoo-pi.service
    NEEDS='' install_drop_ins
    remove "$UNIT" "${OTHER_UNITS[@]/#/$UNITS/}"
    if systemd_is_running; then run systemctl daemon-reload; fi
}
