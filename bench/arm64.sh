#!/usr/bin/env bash
# Counts the arm64 instructions that the command takes to read some pages, with NEON and with the portable code.
# It needs qemu-user, which logs a line for each instruction. Start-up is counted on an empty page and taken off.
#
# Usage: bench/arm64.sh PAGE...
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
echo '<p>' >"$work/empty.html"

one_at_a_time=-singlestep
[[ $(qemu-aarch64 -h) == *-one-insn-per-tb* ]] && one_at_a_time=-one-insn-per-tb

count() {
	GOMAXPROCS=1 GOGC=off qemu-aarch64 "$one_at_a_time" -d exec,nochain \
		"$work/itemgraph" -f jsonl "$@" 2>&1 >/dev/null | grep -c '^Trace'
}

for code in neon purego; do
	GOARCH=arm64 go build -C "$(dirname "$0")/.." -tags "$code" -o "$work/itemgraph" ./cmd/itemgraph
	echo "$code: $(($(count "$@") - $(count "$work/empty.html"))) instructions"
done
