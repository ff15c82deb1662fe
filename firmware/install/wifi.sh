# shellcheck shell=bash
# Keeps the system's own Wi-Fi profile, such as Imager's, through a power cut.
#
# On Trixie the profile is in /etc/netplan, which NetworkManager writes afresh, unsynced, as it
# starts. A cut then leaves the files empty or gone (raspberrypi/trixie-feedback, issue 99).
# So a copy is synced before each start, and what a cut took is put back before the next.
# A sound file is never changed, and the network's settings stay where their tools expect them.

NETPLAN=/etc/netplan
WIFI_COPIES=/var/backups/wahoo-pi-netplan
# This marker exists from just before NetworkManager starts until what it wrote is on the card.
REWRITING=$WIFI_COPIES/rewriting
WIFI_DROP_IN=$UNITS/NetworkManager.service.d/wahoo-pi.conf

install_wifi_keeper() {
    holds "$WIFI_DROP_IN" "$CHECKOUT/systemd/keep-wifi.conf" || cat <<TEXT
A pulled plug can empty the Wi-Fi profile in $NETPLAN. So at each boot it will be copied to
$WIFI_COPIES, and put back if it was lost. No network setting is changed.
TEXT
    put "$WIFI_DROP_IN" "$CHECKOUT/systemd/keep-wifi.conf"
}

remove_wifi_keeper() {
    if [[ -d $ROOT$WIFI_COPIES ]]; then restore_profiles; fi
    remove "$WIFI_DROP_IN" "$WIFI_COPIES"
}

before_network() {
    [[ -d $ROOT$NETPLAN ]] || return 0
    restore_profiles
    copy_profiles
    put_secret "$REWRITING" /dev/null >/dev/null
}

after_network() {
    [[ -d $ROOT$NETPLAN ]] || return 0
    sync --file-system "$ROOT$NETPLAN"
    if [[ $(damaged_profiles) ]]; then return; fi
    copy_profiles
    remove "$REWRITING" >/dev/null
    sync --file-system "$ROOT$NETPLAN"
}

# profiles FOLDER prints their names.
profiles() {
    local file
    for file in "$ROOT$1"/*.yaml; do
        if [[ -f $file ]]; then echo "${file##*/}"; fi
    done
}

# A cut leaves a file with no bytes, or with zeros for bytes.
is_sound() { [[ -s $ROOT$1 ]] && ! grep -qaP '\x00' "$ROOT$1"; }

damaged_profiles() {
    local name
    profiles "$NETPLAN" | while read -r name; do is_sound "$NETPLAN/$name" || echo "$name"; done
}

# The copies are root's alone, since they hold the Wi-Fi password.
copy_profiles() {
    local name
    profiles "$NETPLAN" | while read -r name; do
        put_secret "$WIFI_COPIES/$name" "$ROOT$NETPLAN/$name"
    done
    profiles "$WIFI_COPIES" | while read -r name; do
        [[ -e $ROOT$NETPLAN/$name ]] || remove "$WIFI_COPIES/$name"
    done
}

# With no sign of a cut, a missing profile was deleted on purpose. The damaged files go last, so
# that a cut in here leaves the sign for the next boot.
restore_profiles() {
    local name damaged imagers=$BOOT/network-config
    damaged=$(damaged_profiles)
    [[ $damaged || -e $ROOT$REWRITING ]] || return 0
    put_secret "$REWRITING" /dev/null >/dev/null
    profiles "$WIFI_COPIES" | while read -r name; do
        is_sound "$NETPLAN/$name" || put_secret "$NETPLAN/$name" "$ROOT$WIFI_COPIES/$name"
    done
    # A cut in the very first boot comes before any copy. cloud-init does not try twice, but
    # what it read from the boot partition is in netplan's format.
    if [[ $damaged && ! $(profiles "$WIFI_COPIES") ]] &&
        ! grep -qs '^ *wifis:' "$ROOT$NETPLAN"/*.yaml && grep -qs '^network:' "$ROOT$imagers"; then
        put_secret "$NETPLAN/45-from-imager.yaml" "$ROOT$imagers"
    fi
    damaged_profiles | while read -r name; do remove "$NETPLAN/$name"; done
    if systemd_is_running && doing "run netplan generate"; then
        ask netplan generate || echo "The profile is back, and will be in use from the next boot."
    fi
}
