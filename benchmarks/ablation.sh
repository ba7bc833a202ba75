#!/usr/bin/env bash
# GraphCodeBERT with and without data flow and each structural objective, at equal steps on the same batches.
# Usage: ablation.sh CORPUS WORK. Run it again to resume.
set -euo pipefail
corpus=$1 work=$2

search() {
  sapflow-train encoder "$work/$1/search" --corpus "$corpus" --steps 100 "${@:2}" | tail -2
}
arm() {
  echo "== $1"
  sapflow-train pretrain "$work/$1/pretrain" --corpus "$corpus" --steps 200 --max-nodes "$2" "${@:3}" | tail -2
  search "$1" --start-from "$work/$1/pretrain" --max-nodes "$2"
}

arm all-objectives 10
arm no-data-flow 0
arm no-edge-prediction 10 --without edges
arm no-node-alignment 10 --without alignment
echo "== no-pre-training"
search no-pre-training
