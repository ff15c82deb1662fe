# shellcheck shell=bash
# Installs the program and its libraries. Compiled ones come from apt, since PyPI has few builds
# for ARM. The rest go into a virtual environment that also sees apt's packages.

APT_TRIES=30

# apt_offers PACKAGE OLDEST is true if apt has that version or a later one.
apt_offers() {
    local version
    version=$(ask env LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    [[ $version && $(printf '%s\n' "$2" "${version#*:}" | sort -V | head -n 1) == "$2" ]]
}

# A new card runs apt by itself for its first minutes. `apt-get update` has no option to wait for
# that run's lock, so it is tried again.
apt_update() {
    local try
    doing "run apt-get update -qq" || return 0
    for ((try = 1; try <= APT_TRIES; try++)); do
        if ask env LC_ALL=C apt-get update -qq </dev/null 2>"$SCRATCH/apt"; then return; fi
        grep -q 'Could not get lock' "$SCRATCH/apt" || break
        echo "Another apt is running. Waiting for it."
        sleep 10
    done
    cat "$SCRATCH/apt" >&2
    give_up
}

apt_install() {
    run env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$@"
}

install_libraries() {
    local packages=(python3-venv python3-charset-normalizer python3-luma.oled i2c-tools)
    # These fonts draw names in other scripts.
    packages+=(xfonts-base xfonts-wqy)
    apt_update
    # Raspberry Pi OS has both. Plain Debian does not, and then pip brings them.
    if apt_offers python3-gpiozero 2; then packages+=(python3-gpiozero); fi
    if apt_offers python3-lgpio 0.2.2; then packages+=(python3-lgpio); fi
    # The owner can switch on phones or the voice at any time, with no network to fetch these over.
    packages+=(python3-aiohttp dnsmasq-base iw nftables alsa-utils espeak-ng)
    # RHVoice is large, and is in non-free, which not every system has.
    if needs voice && apt_offers rhvoice 1.8; then
        packages+=(rhvoice rhvoice-brazilian-portuguese)
    fi
    apt_install "${packages[@]}"
}

# pip builds inside the source, so it gets a copy, and the checkout gains no files of root's.
copy_source() {
    doing "copy the source to $1" || return 0
    rm -rf "${ROOT}${1:?}"
    mkdir -p "$ROOT$1"
    tar -C "$CHECKOUT" --exclude=__pycache__ -c pyproject.toml README.md wahoo_pi |
        tar -C "$ROOT$1" --no-same-owner --no-same-permissions -x
}

install_program() {
    local pip=("$VENV/bin/python" -m pip install --quiet --disable-pip-version-check)
    local extras=(rpi-lgpio web) listed requirements
    listed=$(python3 -B "$CHECKOUT/firmware/install/requirements.py" "$ROOT$VENV" "${extras[@]}")
    mapfile -t requirements <<<"$listed"

    run /usr/bin/python3 -m venv --system-site-packages "$VENV"
    # pip leaves alone whatever apt has supplied in a version that will do.
    run "${pip[@]}" --only-binary=:all: --no-warn-conflicts "${requirements[@]}"
    copy_source "$PROGRAM/source"
    run "${pip[@]}" --no-deps --force-reinstall "$PROGRAM/source"
    remove "$PROGRAM/source"
    link "$COMMAND" "$VENV/bin/wahoo-pi"
    install_upkeep
}

# upkeep.sh runs as root, so it and all that it reads must be root's, not the checkout's.
install_upkeep() {
    local file
    for file in "$CHECKOUT"/firmware/{upkeep.sh,wahoo-pi.txt,wahoo-pi-{spi,i2s}.txt} \
        "$CHECKOUT"/firmware/install/{paths,changes,boot,service,wifi}.sh \
        "$CHECKOUT"/firmware/install/{needs,overlays}.py "$CHECKOUT"/systemd/voice.conf; do
        put "$PROGRAM/${file#"$CHECKOUT"/}" "$file"
    done
    remove "$PROGRAM"/systemd/{web,low-port}.conf
    $DRY_RUN || chmod 755 "$ROOT$PROGRAM/firmware/upkeep.sh"
}
