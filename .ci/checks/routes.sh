#!/usr/bin/env bash
# Every query of every reference map is answered with a legal, shortest path, live and prepared.
set -euo pipefail

check_map() {
    set -o pipefail
    local map=$1
    shift
    "$WAYFIELD" route "$map" --queries "$map.scen" --json "$@" |
        python3 "$SHARED/tools/check.py" routes "$map" "$map.scen" /dev/stdin 2>&1 |
        sed "s|^|$(basename "$map") $*: |"
}
export -f check_map

# With no room for an index, a large batch stays on the live tier.
for tier in --memory-limit=0 --prepare; do
    # The checker is the slow part, so two run at once, the longest lists of queries first.
    ls -S "$SHARED"/maps/*.map.scen | sed 's/\.scen$//' |
        xargs -P 2 -I {} bash -c 'check_map "$@"' _ {} "$tier"
done
