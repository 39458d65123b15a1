#!/usr/bin/env bash
# Every query of every reference map is answered with a legal, shortest path.
set -euo pipefail

check_map() {
    set -o pipefail
    "$WAYFIELD" route "$1" --queries "$1.scen" --json |
        python3 "$SHARED/tools/check.py" routes "$1" "$1.scen" /dev/stdin 2>&1 |
        sed "s|^|$(basename "$1"): |"
}
export -f check_map

# The checker is the slow part, so two run at once, the longest lists of queries first.
ls -S "$SHARED"/maps/*.map.scen | sed 's/\.scen$//' | xargs -P 2 -I {} bash -c 'check_map "$1"' _ {}
