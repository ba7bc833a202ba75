#!/usr/bin/env bash
# Trains and exports the three bundled models. Run it again to resume.
# Usage: training/remake.sh PAIRS WORK
# PAIRS holds the folders xlcost-m and codexglue-java-cs; WORK gets the clones, the corpus and the runs.
set -euo pipefail
pairs=$1 work=$2 here=$(dirname "$0")
models=$here/../server/sapflow/models

[ -e "$work/corpus/valid.jsonl" ] || sapflow-train corpus "$work/corpus" --clones "$work/clones"

for model in encoder summariser; do
  sapflow-train $model "$work/$model" --corpus "$work/corpus"
  sapflow-export "$work/$model" "$models/$model" --credits "$here/credits/corpus.md"
done

sapflow-train translator "$work/translator" --corpus "$work/corpus" \
  --pairs "$pairs/xlcost-m/train.jsonl.gz" --pairs "$pairs/codexglue-java-cs/train.jsonl.gz" \
  --valid-pairs "$pairs/xlcost-m/valid.jsonl" --valid-pairs "$pairs/codexglue-java-cs/valid.jsonl.gz"
sapflow-export "$work/translator" "$models/translator" --credits "$here/credits/translator.md"
