#!/usr/bin/env bash
# Trains TreeBERT five ways for the same number of steps, all without C#, and exports each to WORK/ARM.
# Usage: tree_ablation.sh CORPUS WORK
set -euo pipefail
corpus=$1 work=$2
shared=(--corpus "$corpus" --without-language csharp --batch-size 32)
pretraining=70 finetuning=170

finetune() {
  sapflow-train summariser "$work/runs/$1" "${shared[@]}" --only docs "${@:2}"
  sapflow-export "$work/runs/$1" "$work/$1"
}
arm() {
  sapflow-train pretrain-tree "$work/runs/$1-pre" "${shared[@]}" --steps $pretraining "${@:2}"
  finetune "$1" --steps $finetuning --start-from "$work/runs/$1-pre"
}

arm both
arm no-tmlm --without tmlm
arm no-nop --without nop
arm no-positions --height 0
finetune no-pretraining --steps $((pretraining + finetuning))
