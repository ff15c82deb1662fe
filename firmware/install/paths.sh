# shellcheck shell=bash disable=SC2034
# These say where things are on the installed system.

PROGRAM=/opt/wahoo-pi
VENV=$PROGRAM/venv
COMMAND=/usr/local/bin/wahoo-pi
CONFIG=/etc/wahoo-pi/config.toml
GAMES=/var/lib/wahoo-pi
ROOTS_STATE=/var/lib/wahoo-pi-root
UNITS=/etc/systemd/system
UNIT=$UNITS/wahoo-pi.service
MODULES=/etc/modules-load.d/wahoo-pi.conf

# These are on the boot partition.
FRAGMENT=wahoo-pi.txt
BOOT_FILE=wahoo-pi-settings.txt
FAULT_FILE=wahoo-pi-settings-error.txt
