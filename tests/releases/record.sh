#!/bin/sh
# record.sh BUILD [again]: stores what this release offers and writes, in the folder of its version.
# That folder holds the written parts already: the C sources, the scenarios and their data.
set -eu

build=$(realpath "$1")
tools=$(realpath "$(dirname "$0")")
release=$tools/$(sed -n 's/^#define FH_VERSION "\(.*\)"/\1/p' "$build/include/fhsim/base.h")
recorded='include vocabulary.txt results.csv results.csv.units statistics.csv fatigue.csv final.state
    tuned.state stream.json stream.bin imported.xml sweep/out'
if [ ! -f "$release/scenario.xml" ]; then
    echo "$release must hold the written parts" >&2
    exit 1
fi
if [ -e "$release/include" ] && [ -z "${2-}" ]; then
    echo "$release is recorded. Until it is published, AGAIN=1 records it anew" >&2
    exit 1
fi

# The work is done in a copy, so that a failure leaves the earlier record.
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cp -R "$release/." "$scratch"
cd "$scratch"
for part in $recorded; do
    rm -rf "$part"
done
PATH=$build/bin:$PATH

cp -R "$tools/../../sdk/include" include
/usr/bin/python3 -B "$tools/vocabulary.py" "$build" >vocabulary.txt

/usr/bin/python3 -B "$tools/stream.py" capture . ipc://stream &
fhsim --strict scenario.xml || { kill $! && exit 1; }
wait $!

cc -std=c11 -Iinclude host.c "$build/lib/libfhsim.so.1" -Wl,-rpath,"$build/lib" -o host
./host save tuned.state >/dev/null

fhsim_import line.dat -o imported.xml

# A sweep names the files that it read. They are stored as those of an ordinary installation.
(cd sweep && fhsim_batch weight.xml --vary Mass=100,200 --out out --quiet >/dev/null)
rm sweep/out/report.html
find sweep/out -name '*.json' -exec sed -i -e "s|$scratch/sweep|/home/user/study|" \
    -e "s|$build\(/bin/\.\.\)\?|/usr/local|" {} +

for part in $recorded; do
    rm -rf "${release:?}/$part"
    cp -R "$part" "$release/$part"
done
