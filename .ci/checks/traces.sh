#!/usr/bin/env bash
# The checker accepts the traces of simulate and plan, four-way and eight-way, and counts the same
# sum of costs as plan reports.
set -euo pipefail

trace=$(mktemp)
trap 'rm -f "$trace"' EXIT

simulate() {
    local map=$SHARED/$1.map
    "$WAYFIELD" simulate "$map" --bots "$2" --ticks 200 --moves "$moves" --seed 1 --trace "$trace"
    python3 "$SHARED/tools/check.py" trace "$map" "$trace" "$moves"
}

plan() {
    local map=$SHARED/crowds/$1.map reported
    reported=$("$WAYFIELD" plan "$map" "$map.scen" --bots "$2" --moves "$moves" --improve "$3" \
        --trace "$trace" --json | python3 -c 'import json; print(json.loads(input())["sum_of_costs"])')
    python3 "$SHARED/tools/check.py" trace "$map" "$trace" "$moves" "$map.scen" |
        grep -x "sum of costs $reported"
}

for moves in 4 8; do
    simulate crowds/random-32-32-10 800
    simulate crowds/Paris_1_256 3000
    simulate maps/maze512-1-0 1000
    plan random-32-32-10 400 0
    plan random-32-32-10 200 0.3
    plan Paris_1_256 1000 0.5
    plan warehouse-20-40-10-2-2 1000 0
done
