#!/usr/bin/env bash
# A bot takes only legal steps, and its trace is in the form that the checker reads.
set -euo pipefail

trace=$(mktemp)
trap 'rm -f "$trace"' EXIT
map=$SHARED/crowds/Paris_1_256.map
for moves in 4 8; do
    # One bot, since several would pass through each other.
    "$WAYFIELD" simulate "$map" --bots 1 --ticks 5000 --moves $moves --seed 1 --trace "$trace"
    python3 "$SHARED/tools/check.py" trace "$map" "$trace" $moves
done
