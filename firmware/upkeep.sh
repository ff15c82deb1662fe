#!/usr/bin/env bash
# Does the installed system's upkeep as root, with no login. The units in systemd/ run it.
# Usage: upkeep.sh settings|before-network|after-network [ROOT]
set -euo pipefail
umask 022

CHECKOUT=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
ROOT=${2:-} DRY_RUN=false

# shellcheck source-path=SCRIPTDIR
source "$CHECKOUT/firmware/install/paths.sh"
source "$CHECKOUT/firmware/install/changes.sh"
source "$CHECKOUT/firmware/install/boot.sh"
source "$CHECKOUT/firmware/install/service.sh"
source "$CHECKOUT/firmware/install/wifi.sh"

# Gives the game the bus and the permissions that its config asks for.
apply_settings() {
    local restart=false
    NEEDS=$("$ROOT$VENV/bin/python" -B "$CHECKOUT/firmware/install/needs.py" \
        "$ROOT$CONFIG" "$ROOT$BOOT" "$SCRATCH/fault")
    if boot_is_writable; then
        if [[ -e $SCRATCH/fault ]]; then
            put "$BOOT/$FAULT_FILE" "$SCRATCH/fault"
        else
            remove "$BOOT/$FAULT_FILE"
        fi
        install_fragment
    fi
    # The firmware reads the fragment only at the next power-on, so SPI is switched on by hand.
    if needs spi && [[ ! -e $ROOT/dev/spidev0.0 ]]; then
        ask dtparam spi=on || echo "SPI will be on after the next power-on."
    fi
    drop_ins_are_right || restart=true
    install_drop_ins
    if $restart; then restart_service; fi
}

BOOT=$(boot_folder)
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
case ${1:-} in
    settings) apply_settings ;;
    before-network) before_network ;;
    after-network) after_network ;;
    *) echo "Usage: upkeep.sh settings|before-network|after-network [ROOT]" >&2 && exit 2 ;;
esac
