# shellcheck shell=bash
# The service, and who may use its pins and its games.

SERVICE_GROUPS=(wahoo gpio i2c spi)

systemd_is_running() { [[ -d $ROOT/run/systemd/system ]]; }

add_users() {
    local group
    # Raspberry Pi OS has the last three. The unit would not start without one of them.
    for group in "${SERVICE_GROUPS[@]}"; do
        grep -qs "^$group:" "$ROOT/etc/group" || run groupadd --system "$group"
    done
    grep -qs '^wahoo:' "$ROOT/etc/passwd" || run useradd --system --gid wahoo \
        --home-dir "$GAMES" --no-create-home --shell /usr/sbin/nologin wahoo
    run install -d -o wahoo -g wahoo -m 2770 "$GAMES"
    add_maker "${SUDO_USER:-root}"
}

# So that `wahoo-pi status` and `wahoo-pi doctor` need no sudo.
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

install_service() {
    put "$UNIT" "$CHECKOUT/systemd/wahoo-pi.service"
    if needs web; then put "$WEB_DROP_IN" "$CHECKOUT/systemd/web.conf"; else remove "$WEB_DROP_IN"; fi
    run systemctl --quiet enable wahoo-pi.service
    if systemd_is_running; then
        run systemctl daemon-reload
        run systemctl --no-block restart wahoo-pi.service
    fi
}

remove_service() {
    if [[ ! -e $ROOT$UNIT ]]; then return; fi
    if systemd_is_running; then run systemctl stop wahoo-pi.service; fi
    run systemctl --quiet disable wahoo-pi.service
    remove "$UNIT" "$WEB_DROP_IN"
    if systemd_is_running; then run systemctl daemon-reload; fi
}
