#!/usr/bin/env bash
# Trains a recognizer and tries it on examples that it has not seen.
# Usage: demo.sh [FOLDER], where FOLDER has one subfolder of recordings per word.
set -euo pipefail

hymm=build/hymm
demo=build/demo
mkdir -p "$demo"

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}

if [[ -n ${1:-} ]]; then
  show "$hymm" train "$1" -o "$demo/model.hymm"
  show "$hymm" evaluate "$1"
  exit
fi

digits=(صفر یک دو سه چهار پنج شش هفت هشت نه)

# speak FOLDER VOICE...: every digit in each voice, slow and low, then fast and high.
speak() {
  local folder=$1 digit voice
  for digit in "${!digits[@]}"; do
    mkdir -p "$folder/$digit"
    for voice in "${@:2}"; do
      espeak-ng -v "fa+$voice" -s 130 -p 40 -w "$folder/$digit/${voice}_1.wav" "${digits[digit]}"
      espeak-ng -v "fa+$voice" -s 175 -p 60 -w "$folder/$digit/${voice}_2.wav" "${digits[digit]}"
    done
  done
}

echo "Making Persian digits with espeak-ng. These voices are synthetic, and easier than real ones."
speak "$demo/train" m1 m2 m3 m5 m7 f1 f3 f5 klatt klatt3 croak grandma
speak "$demo/new-voices" m4 m6 f2 f4 klatt2

show "$hymm" train "$demo/train" -o "$demo/model.hymm" --group-pattern '^(.*)_'
show "$hymm" predict "$demo/model.hymm" "$demo"/new-voices/{2,7,9}/f2_1.wav
show "$hymm" evaluate "$demo/new-voices" --model "$demo/model.hymm"
