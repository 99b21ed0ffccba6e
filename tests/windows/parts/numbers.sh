# shellcheck shell=sh
# The same scenario gives the same numbers as on Linux.

# Windows aligns the stack to 16 bytes only, so no instruction may count on more.
find "$TREE" -name '*.dll' -path '*/simobjects/*' -exec x86_64-w64-mingw32-objdump -d {} + |
    grep '%[yz]mm' >wide.txt || fail "no plugin has a vector path"
says 1 '' grep -m 3 -E 'vmov(ap[sd]|dqa|nt).*\(%r' wide.txt

# Rounding grows until the steps differ, as it does on Linux if Surge is changed by 1e-12. So only
# the first ten seconds are the same to many digits, and a whole run only if no segment goes slack.
starts_alike() {
    head -n 103 "$1" >linux-start.csv
    head -n 103 "$2" >"start-of-$2"
    agree 1e-8 linux-start.csv "start-of-$2"
}

sets=baseline
grep -qw avx2 /proc/cpuinfo && sets="$sets avx2"
grep -qw avx512dq /proc/cpuinfo && sets="$sets avx512"
for set in $sets; do
    export FHSIM_SIMD="$set"
    "$LINUX/fhsim" --strict oc3-line.xml -o linux.csv
    runs_oc3_line fhsim oc3-line.xml "oc3-line-$set.csv"
    starts_alike linux.csv "oc3-line-$set.csv"
    "$LINUX/fhsim" --strict oc3-line.xml -D Surge=1 -o linux.csv
    fhsim --strict oc3-line.xml -D Surge=1 -o "taut-$set.csv"
    agree 1e-2 linux.csv "taut-$set.csv"
done
unset FHSIM_SIMD
# Left to itself it takes the widest set, whose sums differ from the baseline's in the last digits.
fhsim oc3-line.xml -o chosen.csv
cmp chosen.csv "oc3-line-$set.csv"
[ "$set" = baseline ] || says 1 differ cmp chosen.csv oc3-line-baseline.csv
"$LINUX/fhsim" oc3-line.xml -D Surge=4.000001 -o other.csv
says 1 'is not within' starts_alike other.csv chosen.csv

# same EXAMPLE OPTION...
same() {
    name=$1
    shift
    "$LINUX/fhsim" --strict "$name.xml" -o linux.csv "$@"
    fhsim --strict "$name.xml" "$@"
    agree 1e-2 linux.csv "$name.csv"
}
same depth-control
same moored-floater
same station-keeping
same tanker-trials
same storm-buoy -D Duration=20
same hull-in-storm -D Duration=20
same towing -D Duration=10
same fish-farm -D Duration=2 -D Rows=1 --threads 2

for method in Euler SemiImplicitEuler Heun RK4 RK45 Implicit; do
    fhsim --strict swing.xml -D Method=$method -o $method.csv
    swings $method.csv 2
done
says 2 "there is no integrator 'CVODE'" fhsim swing.xml -D Method=CVODE
