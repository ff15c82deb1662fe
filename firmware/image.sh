#!/usr/bin/env bash
# Writes a copy of a Raspberry Pi OS Lite image with wahoo-pi installed in it.
set -euo pipefail
export LC_ALL=C.UTF-8 PATH=$PATH:/usr/sbin:/sbin MTOOLS_SKIP_CHECK=1

FIRMWARE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SECTOR=512 MEBIBYTE=$((1024 * 1024))
ROOM=$((768 * MEBIBYTE)) # This is free space for apt's lists, the packages and pip

usage() {
    cat <<TEXT
Usage: sudo firmware/image.sh INPUT OUTPUT [OPTION]...
Make a card image with wahoo-pi installed, for Raspberry Pi Imager to write.

  INPUT   a Raspberry Pi OS Lite image, .img or .img.xz. It is only read
  OUTPUT  the new .img file
  OPTION  --profile NAME, --kiosk, --web, --voice or --amplifier, as for install.sh
TEXT
}

refuse() {
    echo "image.sh: $*" >&2
    exit 2
}

read_options() {
    if [[ " $* " =~ \ (-h|--help)\  ]]; then usage && exit; fi
    [[ $# -ge 2 && $1 != -* && $2 != -* ]] || refuse "name the input and then the output. See --help."
    INPUT=$1 OUTPUT=$2 CHOICES=("${@:3}")
    shift 2
    while (($#)); do
        case $1 in
            --profile) [[ ${2:-} ]] || refuse "$1 needs a value. See --help." && shift ;;
            --profile=* | --kiosk | --web | --voice | --amplifier) ;;
            *) refuse "$1 is not an option. See --help." ;;
        esac
        shift
    done
}

check_files() {
    [[ -f $INPUT ]] || refuse "there is no file $INPUT."
    [[ $INPUT == *.img || $INPUT == *.img.xz ]] || refuse "$INPUT is not an .img or .img.xz file."
    [[ ! -e $OUTPUT && ! -L $OUTPUT ]] || refuse "$OUTPUT exists already. Choose a new name."
    [[ $OUTPUT == *.img ]] || refuse "the output's name must end in .img, and $OUTPUT does not."
    [[ -d $(dirname "$OUTPUT") ]] || refuse "there is no folder for $OUTPUT. Make it first."
}

check_computer() {
    local need missing=()
    [[ $(uname -s) == Linux ]] || refuse "this needs Linux. docs/builder/install.md installs on the Pi itself."
    for need in sfdisk:fdisk resize2fs:e2fsprogs mcopy:mtools xz:xz-utils python3:python3; do
        command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    ((${#missing[@]} == 0)) || refuse "programs are missing. Run: sudo apt install ${missing[*]}"
    python3 -c 'import tomllib' 2>/dev/null || refuse "this needs Python 3.11 or later."
    [[ $(id -u) == 0 ]] || refuse "this needs root. Put sudo before it."
}

# copy_input TARGET unpacks or copies the input.
copy_input() {
    echo "copy $INPUT"
    if [[ $INPUT == *.xz ]]; then
        xz --decompress --stdout "$INPUT" >"$1"
    else
        cp --sparse=always --no-preserve=mode "$INPUT" "$1"
    fi || refuse "could not copy $INPUT. Download it again, or make room beside $OUTPUT."
}

not_pi_os() { refuse "$INPUT $*, so it is not Raspberry Pi OS, or not all of it."; }

# Sets BOOT_START and ROOT_START, in bytes.
find_partitions() {
    local table pattern='^([0-9]+) [0-9]+ [bce] ([0-9]+) ([0-9]+) 83$'
    table=$(sfdisk --dump "$IMAGE" 2>/dev/null |
        sed -nE 's/.* : start= *([0-9]+), size= *([0-9]+), type=(\w+).*/\1 \2 \3/p' | xargs) || true
    [[ $table =~ $pattern ]] || not_pi_os "does not hold a FAT and a Linux partition"
    BOOT_START=$((BASH_REMATCH[1] * SECTOR)) ROOT_START=$((BASH_REMATCH[2] * SECTOR))
    (($(stat -c %s "$IMAGE") >= ROOT_START + BASH_REMATCH[3] * SECTOR)) || not_pi_os "is cut short"
}

# mtools needs no FAT driver in the kernel, so the installer works on a copy of these files.
copy_boot_files_out() {
    mkdir boot
    mcopy -s -m -i "$IMAGE@@$BOOT_START" '::*' boot 2>/dev/null || true
    [[ -f boot/config.txt ]] || not_pi_os "has no config.txt"
}

copy_boot_files_in() { mcopy -s -m -D o -i "$IMAGE@@$BOOT_START" boot/* ::; }

# The Pi grows the partition to the whole card at its first boot.
make_room() {
    local free
    free=$(dumpe2fs -h "$IMAGE?offset=$ROOT_START" 2>/dev/null |
        awk -F: '/^Free blocks/ { n = $2 } /^Block size/ { printf "%.0f", n * $2 }') ||
        not_pi_os "has no ext4 file system"
    if ((free >= ROOM)); then return; fi
    truncate --size "+$(((ROOM - free) / MEBIBYTE + 1))M" "$IMAGE"
    echo ', +' | sfdisk --quiet --no-reread --no-tell-kernel -N 2 "$IMAGE" >/dev/null
}

# Prints the oldest processor that the image may boot on, so that pip chooses builds for it.
oldest_processor() {
    if [[ -e root/usr/lib/aarch64-linux-gnu ]]; then echo cortex-a53; else echo arm1176; fi
}

mount_root() {
    local device
    device=$(losetup --find --show --offset "$ROOT_START" "$IMAGE") ||
        refuse "this needs a loop device, which most containers lack."
    # A device that is detached while open goes away when its last user ends.
    exec 3<"$device"
    losetup --detach "$device"
    e2fsck -f -p "$device" >/dev/null || (($? == 1)) || not_pi_os "has a damaged file system"
    resize2fs "$device" >/dev/null 2>resize.log || refuse "$(cat resize.log)"
    mkdir root
    mount "$device" root
    exec 3<&-
}

# Runs with mounts and processes of its own, which the kernel takes away however it ends.
install_inside() {
    local maker resolver=root/etc/resolv.conf
    mount_root
    [[ -d root/boot/firmware ]] || not_pi_os "has no /boot/firmware, as Bookworm and later do"
    QEMU_CPU=$(oldest_processor) && export QEMU_CPU
    chroot root /bin/true || refuse "this computer cannot run the image's programs." \
        "Run: sudo apt install qemu-user-static binfmt-support"
    mount --bind boot root/boot/firmware
    mount --bind /dev root/dev
    mount -t tmpfs run root/run
    mount -t tmpfs tmp root/tmp
    if [[ -e $resolver || -L $resolver ]]; then mv "$resolver" "$resolver.kept"; fi
    cat /etc/resolv.conf >"$resolver"

    # Imager's settings rename the first user, who keeps these groups.
    maker=$(awk -F: '$3 == 1000 { print $1 }' root/etc/passwd)
    env -u TMPDIR SUDO_USER="${maker:-root}" PIP_NO_CACHE_DIR=1 \
        "$FIRMWARE/install.sh" --root root "$@" | sed -u '/^Installed/d'
    chroot root apt-get clean

    rm "$resolver"
    if [[ -e $resolver.kept || -L $resolver.kept ]]; then mv "$resolver.kept" "$resolver"; fi
    umount --recursive root
}

run_installer() {
    local status=0
    export FIRMWARE INPUT IMAGE ROOT_START
    export -f install_inside mount_root oldest_processor not_pi_os refuse
    # It runs in the background, so that a signal is acted on at once.
    unshare --mount --pid --fork --kill-child \
        bash -euo pipefail -c 'install_inside "$@"' image.sh "${CHOICES[@]}" &
    INSTALLING=$!
    wait "$INSTALLING" || status=$?
    INSTALLING=''
    return "$status"
}

clean_up() {
    local status=$?
    if [[ $INSTALLING ]]; then { kill -KILL "$INSTALLING" && wait; } 2>/dev/null || true; fi
    rm -rf --one-file-system "$WORK"
    if ((status)); then echo "image.sh: no image was written." >&2; fi
}

read_options "$@"
check_files
check_computer
OUTPUT=$(readlink -f "$OUTPUT") INSTALLING=''
# The work is done beside the output, so that a rename makes it appear whole or not at all.
WORK=$(mktemp -d "${OUTPUT%/*}/.wahoo-pi-image.XXXXXX")
trap clean_up EXIT
# mtools and dumpe2fs give @@ and ? a meaning, so they get a name of our own.
IMAGE=card.img
copy_input "$WORK/$IMAGE"
cd "$WORK"
find_partitions
copy_boot_files_out
make_room
run_installer
copy_boot_files_in
if [[ ${SUDO_UID:-} ]]; then chown "$SUDO_UID:${SUDO_GID:-}" "$IMAGE"; fi
mv "$IMAGE" "$OUTPUT"
echo "Wrote $OUTPUT. In Raspberry Pi Imager, choose it with \"Use custom\"."
