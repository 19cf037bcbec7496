#!/usr/bin/env bash
# The manual agrees with the option table and the build, its links lead somewhere, and the README lists its pages.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

run --help
expect_in out "smpi/send-is-detached-thresh:65536"
awk '/^```/ { inside = !inside; next } inside' "$tests/../docs/options.md" | diff - out ||
    fail "put the output of smpirun --help in docs/options.md"

# Prints the anchor of each heading of a page.
anchors_of() {
    awk '/^```/ { inside = !inside } !inside && sub(/^#+ /, "")' "$1" |
        tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

root=$(realpath "$tests/..")
for page in "$root"/{README,CHANGELOG}.md "$root"/docs/*.md; do
    while IFS='#' read -r file anchor; do
        target=${file:+$(dirname "$page")/$file}
        [[ -e ${target:=$page} ]] || fail "$page links to $file, which does not exist"
        [[ ! $anchor ]] || grep -qxF -- "$anchor" <(anchors_of "$target") ||
            fail "$page links to $file#$anchor, which is no heading"
    done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page")
done

for page in "$root"/docs/*.md; do
    expect_line "$root/README.md" "| \[*\](docs/$(basename "$page")) | *"
done

packages=$(sed -n '/^    require_packages gcc/,/@/p' "$root/tools/common.sh" | grep -oP ' \K[a-z][a-z0-9.+-]*(?= )')
for package in $packages; do
    expect_in "$root/docs/install.md" "$package"
done
