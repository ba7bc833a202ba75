#!/usr/bin/env bash
# Trains and exports the four bundled models. Run it again to resume.
# Usage: training/remake.sh DATA WORK
# DATA holds one folder for each public set named below; WORK gets the clones, the corpus and the runs.
set -euo pipefail
data=$1 work=$2 here=$(dirname "$0")
models=$here/../server/sapflow/models

held_out=()
for set in cosqa-retrieval codesearchnet-ruby tl-codesum-java codenn-csharp bigclonebench-by-type \
  bigclonebench-codexglue g-transeval poly-humaneval quixbugs bugs2fix; do
  if [ -e "$data/$set" ]; then held_out+=(--test-set "$data/$set"); else echo "Not checked for copies: $set" >&2; fi
done
[ -e "$work/corpus/valid.jsonl" ] || sapflow-train corpus "$work/corpus" --clones "$work/clones" "${held_out[@]}"

sapflow-train encoder "$work/encoder" --corpus "$work/corpus"
sapflow-export "$work/encoder" "$models/encoder" --credits "$here/credits/corpus.md"

sapflow-train summariser "$work/summariser" --corpus "$work/corpus"
sapflow-export "$work/summariser" "$models/summariser" --credits "$here/credits/corpus.md"

[ -e "$work/rule-pairs.jsonl" ] ||
  sapflow-train rule-pairs "$work/rule-pairs.jsonl" --corpus "$work/corpus" --pairs "$data/xlcost-m/train.jsonl.gz"
sapflow-train translator "$work/translator" --pairs "$work/rule-pairs.jsonl" \
  --pairs "$data/xlcost-m/train.jsonl.gz" --pairs "$data/codexglue-java-cs/train.jsonl.gz" \
  --valid-pairs "$data/xlcost-m/valid.jsonl" --valid-pairs "$data/codexglue-java-cs/valid.jsonl.gz"
sapflow-export "$work/translator" "$models/translator" --credits "$here/credits/translator.md"

sapflow-train repair "$work/repair" --clones "$work/clones" \
  --pairs "$data/bugs2fix/small_valid.jsonl.gz" --pairs "$data/bugs2fix/medium_valid.jsonl.gz"
sapflow-export "$work/repair" "$models/repair" --credits "$here/credits/repair.md"
