#!/usr/bin/env bash
# An installed tree works after it is moved, and the Debian package holds that tree.
# packages: gfortran man-db pkgconf dpkg-dev file zsh
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

attempt cmake --install "$build" --prefix first --strip
expect_status 0
tree="$scratch/moved tree"
mv first "$tree"
for place in "$build/" "$(dirname "$tests")/" "$scratch/first"; do
    ! grep -rlP "(?<![\w.])\Q$place\E" "$tree"/{bin,lib,include,mpi,share/man,share/maquette} >out || fail "these name $place"
done
find "$tree" -type l \( -lname '/*' -o -xtype l \) >out
expect_whole out ""

diff <(cd "$build" && find bin lib | sort) <(cd "$tree" && find bin lib | sort) || fail "something is not installed"

export PATH=/usr/bin:/bin
unset MANPATH PKG_CONFIG_PATH
# shellcheck source=tools/package/activate.sh
source "$tree/share/maquette/activate.sh"
[[ $(command -v smpirun) == "$tree/bin/smpirun" ]] || fail "smpirun is $(command -v smpirun)"
# shellcheck disable=SC2016 # for zsh to expand
attempt env PATH=/usr/bin:/bin zsh -fc 'source "$1"; command -v smpicc' zsh "$tree/share/maquette/activate.sh"
expect_whole out "$tree/bin/smpicc"

computes_pi() {
    ldd pi >needed
    expect_in needed "$tree/lib/"
    run -np 64 -platform "$tree/share/maquette/platforms/ethernet.xml" ./pi
    expect_whole out "pi is 3.1415926536, from 64 ranks"
    rm pi
}
"$tree/mpi/bin/mpicc" -O2 "$tree/share/maquette/examples/pi.c" -o pi
computes_pi
eval "cc -O2 \"\$tree/share/maquette/examples/pi.c\" -o pi $(pkg-config --cflags --libs maquette)"
computes_pi
diff <(smpicc -show | xargs -n 1 | tail -n +2 | sort) \
    <(pkg-config --cflags --libs maquette | xargs -n 1 | sed 's|/lib/pkgconfig/../..||' | sort) ||
    fail "maquette.pc and smpicc have different flags"

printf '%s\n' "use mpi_f08" "call MPI_Init()" "print '(a)', 'ok'" "call MPI_Finalize()" end >ok.f90
smpif90 ok.f90 -o ok
run -np 1 ./ok
expect_ok

# A page has every word of the help, but the headings.
words() {
    grep -vE '^[A-Za-z]+:$' | sed 's/^usage://' | tr -s ' ' '\n' | grep . | sort -u
}
for command in "$build"/bin/*; do
    command=${command##*/}
    attempt env LC_ALL=C.UTF-8 MANWIDTH=1000 man --warnings "$command"
    expect_status 0
    expect_whole err ""
    comm -23 <("$command" --help | words) <(words <out) >missing
    expect_whole missing ""
    complete -p "$command" >/dev/null || fail "$command has no completion"
done

# completes LINE WORDS: as bash calls it, with what follows the last blank, "=" or ":".
completes() {
    COMP_LINE=$1 COMP_POINT=${#1} _maquette_complete "${1%% *}" "${1##*[ =:]}" || true
    [[ ${COMPREPLY[*]} == "$2" ]] || fail "\"$1\" completes as \"${COMPREPLY[*]}\", not \"$2\""
}
completes "smpirun -np 4 -pla" -platform
completes "smpirun -machinef" -machinefile
completes "smpirun --c" --cfg=
completes "smpirun --cfg=network/mod" network/model:
completes "smpirun --cfg=smpi/alltoall:basic_l" basic_linear
completes "smpirun --cfg=smpi/coll-selector:def" default
completes "smpirun --cfg=network/model:def" ""
completes "smpicc -link" -link-info
completes "smpirun ./a" ""

attempt "$(sed -n 's/^CMAKE_CPACK_COMMAND:INTERNAL=//p' "$build/CMakeCache.txt")" \
    --config "$build/CPackConfig.cmake" -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd -B package
expect_status 0
dpkg-deb --field package/maquette_*_amd64.deb Depends >out
for package in "libc6 (>= " libc6-dev libdw1 liblua5.4-0 libunwind8; do
    expect_in out "$package"
done
dpkg-deb --extract package/maquette_*_amd64.deb root
diff <(cd root && find . ! -type d | sort) <(cd "$tree" && find . ! -type d | sed 's|^.|./opt/maquette|' | sort) ||
    fail "the package is not the tree under /opt/maquette"
