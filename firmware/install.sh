#!/usr/bin/env bash
# Turns Raspberry Pi OS into the Wahoo appliance. Safe to run again: that is also the upgrade.
set -euo pipefail
umask 022

CHECKOUT=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

# shellcheck source-path=SCRIPTDIR
source "$CHECKOUT/firmware/install/paths.sh"
source "$CHECKOUT/firmware/install/changes.sh"
source "$CHECKOUT/firmware/install/boot.sh"
source "$CHECKOUT/firmware/install/program.sh"
source "$CHECKOUT/firmware/install/service.sh"
source "$CHECKOUT/firmware/install/wifi.sh"

usage() {
    cat <<TEXT
Usage: sudo firmware/install.sh [OPTION]...
Install or upgrade wahoo-pi. The config and the saved games are kept.

  --profile NAME  the hardware: hand_wired (at first), bonnet or waveshare
  --kiosk         start in kiosk mode
  --web           let the network watch the live board, on port 8080
  --voice         speak through a USB speaker
  --amplifier     speak through a MAX98357A on the I2S pins
  --dry-run       say what would be done, and change nothing
  --uninstall     remove all but the config and the saved games
  --root DIR      work on the system in DIR, not the running one
  --help          show this

The first five are written to $CONFIG, so an upgrade need not repeat them.
TEXT
}

read_options() {
    ROOT='' DRY_RUN=false UNINSTALL=false CHOICES=()
    while (($#)); do
        case $1 in
            --profile=* | --root=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
            --profile | --root) [[ ${2:-} && $2 != -* ]] || refuse "$1 needs a value. See --help." ;;&
            --profile) CHOICES+=("$1" "$2") && shift ;;
            --root)
                [[ -d $2 ]] || refuse "--root needs a folder, and $2 is not one."
                ROOT=$(readlink -f "$2") && ROOT=${ROOT%/} && shift
                ;;
            --kiosk | --web | --voice | --amplifier) CHOICES+=("$1") ;;
            --dry-run) DRY_RUN=true ;;
            --uninstall) UNINSTALL=true ;;
            -h | --help) usage && exit ;;
            *) refuse "$1 is not an option. See --help." ;;
        esac
        shift
    done
    if $UNINSTALL && ((${#CHOICES[@]})); then
        refuse "--uninstall removes everything, so it does not go with ${CHOICES[0]}."
    fi
}

check_system() {
    [[ $BOOT ]] || refuse "there is no $ROOT/boot/firmware/config.txt, so this is not" \
        "Raspberry Pi OS. To play on this computer, run: make run"
    if grep -qsE '^VERSION_ID="?([0-9]|1[01])"?$' "$ROOT/etc/os-release"; then
        refuse "this system is older than Bookworm. Write a new card with Raspberry Pi OS Lite."
    fi
    if grep -qsE '^\S+ / overlay ' "$ROOT/proc/mounts"; then
        refuse "the overlay file system would forget all this at power-off." \
            "Run: sudo raspi-config nonint do_overlayfs 1 && sudo reboot"
    fi
    # raspi-config leaves it so when it switches the overlay file system off.
    boot_is_writable || refuse "$BOOT is read-only. Run: sudo mount -o remount,rw $BOOT"
    [[ $ROOT ]] || $DRY_RUN || ((EUID == 0)) || refuse "this needs root. Put sudo before it."
}

# With --root, this computer's Python finds the libraries where apt put them in that system.
checkout_python() { PYTHONPATH=$CHECKOUT:$ROOT/usr/lib/python3/dist-packages python3 -B "$@"; }

can_read_config() { checkout_python -c 'import charset_normalizer, polib, tomlkit' 2>/dev/null; }

# Writes the options into a copy of the config. The config alone decides what the system needs.
plan_config() {
    local from=$ROOT$CONFIG
    [[ -e $from ]] || from=$CHECKOUT/firmware/config.toml
    if ! can_read_config; then
        apt_update
        apt_install python3-charset-normalizer python3-polib python3-tomlkit
        if $DRY_RUN; then
            echo "The config cannot be read until then, so the steps below leave out" \
                "your options, SPI and the voice."
            NEEDS='' && cp "$from" "$SCRATCH/config.toml" && return
        fi
    fi
    NEEDS=$(checkout_python "$CHECKOUT/firmware/install/configure.py" \
        "$from" "$SCRATCH/config.toml" "$ROOT$BOOT" "${CHOICES[@]}") || exit
}

install_all() {
    plan_config
    # Downloads come first: if one fails, nothing else has changed.
    install_libraries
    install_program
    edit "$CONFIG" "$SCRATCH/config.toml"
    install_boot_settings
    install_wifi_keeper
    add_users
    install_service
    run sync # The plug may be pulled at any moment.
    if $DRY_RUN; then
        return
    elif reboot_is_due; then
        echo "Installed. A reboot is due, and then the game starts by itself: sudo reboot"
    else
        echo "Installed, and no reboot is due. If the screen stays dark, run: wahoo-pi doctor"
    fi
}

uninstall_all() {
    remove_wifi_keeper
    remove_service
    remove_boot_settings
    remove "$COMMAND" "$PROGRAM" "$ROOTS_STATE"
    $DRY_RUN || cat <<TEXT
Uninstalled. The config, the saved games and their owner are kept. To delete them too:
  sudo rm -r ${CONFIG%/*} $GAMES && sudo userdel $ACCOUNT && sudo groupdel $ACCOUNT
A network that only [wifi] names will not be joined after the next boot.
TEXT
}

read_options "$@"
BOOT=$(boot_folder)
check_system
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
if $UNINSTALL; then uninstall_all; else install_all; fi
if $DRY_RUN; then echo "That was a dry run: nothing has changed."; fi
