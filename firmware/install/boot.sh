# shellcheck shell=bash
# Installs the boot settings. They live in a file of their own, and config.txt gains one line for it.

INCLUDE_LINE="^[[:space:]]*include[[:space:]]+${FRAGMENT}[[:space:]]*$"

# A system upgraded from Bullseye may still boot from /boot.
boot_folder() {
    local folder
    for folder in /boot/firmware /boot; do
        if [[ -f $ROOT$folder/config.txt ]]; then echo "$folder" && return; fi
    done
}

boot_is_writable() { ! grep -qsE "^\S+ $BOOT \S+ ro[, ]" "$ROOT/proc/mounts"; }

# Prints the last filter or include before ours. A filter in an included file outlasts that file.
last_filter() {
    sed -nE -e "/$INCLUDE_LINE/q" -e 's/^[[:space:]]*(\[[^]]*\]|include[[:space:]]).*/\1/p' "$1" |
        tail -n 1
}

# Prints config.txt with the include at its end, where it overrides all and applies to any model.
with_include() {
    local file=$1 return=''
    if grep -q $'\r$' "$file"; then return=$'\r'; fi
    if ! grep -qE "$INCLUDE_LINE" "$file"; then
        cat "$file"
        if [[ $(tail -c 1 "$file") ]]; then echo "$return"; fi
        if [[ $(last_filter "$file") != '[all]' ]]; then echo "[all]$return"; fi
        echo "include $FRAGMENT$return"
    elif [[ $(last_filter "$file") == include* ]]; then
        sed -E "s/$INCLUDE_LINE/[all]$return\n&/" "$file"
    else
        cat "$file"
    fi
}

install_fragment() {
    cp "$CHECKOUT/firmware/$FRAGMENT" "$SCRATCH/$FRAGMENT"
    if needs spi; then cat "$CHECKOUT/firmware/wahoo-pi-spi.txt" >>"$SCRATCH/$FRAGMENT"; fi
    if needs i2s; then cat "$CHECKOUT/firmware/wahoo-pi-i2s.txt" >>"$SCRATCH/$FRAGMENT"; fi
    holds "$BOOT/$FRAGMENT" "$SCRATCH/$FRAGMENT" || want_reboot
    put "$BOOT/$FRAGMENT" "$SCRATCH/$FRAGMENT"
}

install_boot_settings() {
    install_fragment
    put "$MODULES" "$CHECKOUT/firmware/modules.conf"
    with_include "$ROOT$BOOT/config.txt" >"$SCRATCH/config.txt"
    holds "$BOOT/config.txt" "$SCRATCH/config.txt" || want_reboot
    edit "$BOOT/config.txt" "$SCRATCH/config.txt"
    if [[ ! -e $ROOT$BOOT/$BOOT_FILE ]] || boot_file_is_as_first_shipped; then
        put "$BOOT/$BOOT_FILE" "$CHECKOUT/firmware/$BOOT_FILE"
    fi
}

# The first release's boot file has no lines for the Wi-Fi, so it is replaced if nobody edited it.
boot_file_is_as_first_shipped() {
    [[ $(sha256sum <"$ROOT$BOOT/$BOOT_FILE") == fb9a946c4d7dd784b3a2c4f3f51c226f* ]]
}

# An [all] that was added stays, since later lines may depend on it. An edited boot file stays
# too, since it is part of the config.
remove_boot_settings() {
    sed -E "/$INCLUDE_LINE/d" "$ROOT$BOOT/config.txt" >"$SCRATCH/config.txt"
    edit "$BOOT/config.txt" "$SCRATCH/config.txt"
    remove "$BOOT/$FRAGMENT" "$BOOT/$FAULT_FILE" "$MODULES"
    if holds "$BOOT/$BOOT_FILE" "$CHECKOUT/firmware/$BOOT_FILE"; then remove "$BOOT/$BOOT_FILE"; fi
}
