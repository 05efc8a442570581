#!/bin/sh
# Makes sheet.pdf and key.pdf in the working folder. Needs grundy and pdflatex.
set -e
here=$(dirname "$0")
game=$here/../rules/shove.lua

grundy draw "$game" .RL --board --monochrome -o board.tex
grundy solve "$game" .RL --latex > working.tex
for part in sheet key; do
  blank=; [ $part = key ] || blank=--blank
  grundy draw "$game" LRL --monochrome --no-legend --fit 13x6.5cm $blank -o $part-graph.tex
  grundy table "$game" '.{a}L.{b}R' a=0..1 b=0..3 $blank -o $part-table.tex
  pdflatex -interaction=batchmode -halt-on-error -jobname $part "$here/sheet.tex" > /dev/null
done
