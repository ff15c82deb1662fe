# shellcheck shell=bash
# The boot settings. They live in a file of their own, and config.txt gains one line for it.

FRAGMENT=wahoo-pi.txt
INCLUDE_LINE="^[[:space:]]*include[[:space:]]+${FRAGMENT}[[:space:]]*$"

# A system upgraded from Bullseye may still boot from /boot.
boot_folder() {
    local folder
    for folder in /boot/firmware /boot; do
        if [[ -f $ROOT$folder/config.txt ]]; then echo "$folder" && return; fi
    done
}

# Prints config.txt with the include at its end, where it overrides all and applies to any model.
with_include() {
    local file=$1 end=$'\n' last_filter
    if grep -q $'\r$' "$file"; then end=$'\r\n'; fi
    last_filter=$(sed -nE 's/^[[:space:]]*(\[[^]]*\]).*/\1/p' "$file" | tail -n 1)
    cat "$file"
    if [[ $(tail -c 1 "$file") ]]; then printf %s "$end"; fi
    if [[ $last_filter != '[all]' ]]; then printf %s "[all]$end"; fi
    printf %s "include $FRAGMENT$end"
}

install_boot_settings() {
    local config_txt=$ROOT$BOOT/config.txt
    cp "$CHECKOUT/firmware/$FRAGMENT" "$SCRATCH/$FRAGMENT"
    if needs spi; then cat "$CHECKOUT/firmware/wahoo-pi-spi.txt" >>"$SCRATCH/$FRAGMENT"; fi
    holds "$BOOT/$FRAGMENT" "$SCRATCH/$FRAGMENT" || want_reboot
    put "$BOOT/$FRAGMENT" "$SCRATCH/$FRAGMENT"
    put "$MODULES" "$CHECKOUT/firmware/modules.conf"
    if ! grep -qE "$INCLUDE_LINE" "$config_txt"; then
        with_include "$config_txt" >"$SCRATCH/config.txt"
        want_reboot
        edit "$BOOT/config.txt" "$SCRATCH/config.txt"
    fi
}

# An added [all] stays: lines written after it since then depend on it.
remove_boot_settings() {
    sed -E "/$INCLUDE_LINE/d" "$ROOT$BOOT/config.txt" >"$SCRATCH/config.txt"
    edit "$BOOT/config.txt" "$SCRATCH/config.txt"
    remove "$BOOT/$FRAGMENT" "$MODULES"
}
