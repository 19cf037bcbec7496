# shellcheck shell=bash
# Sourced, in place of harness.sh, by the tests that run programs/steps.c on small platforms.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

compile programs/steps.c
options=()

# platform ELEMENTS: those of one zone with Floyd routing.
platform() {
    echo "<platform version='4.1'><zone id='z' routing='Floyd'>$1</zone></platform>" >p.xml
}

# pair 'LINK ATTRIBUTES' ['ATTRIBUTES OF a' ['MORE ELEMENTS']]: hosts a and b, and the link ab.
pair() {
    platform "<host id='a' speed='1Gf' ${2:-}/><host id='b' speed='1Gf'/><link id='ab' $1/>
              <route src='a' dst='b'><link_ctn id='ab'/></route>${3:-}"
}

# attempt_steps 'HOSTS' LIST...: a rank for each, with the array `options`.
attempt_steps() {
    tr ' ' '\n' <<<"$1" >hosts
    attempt smpirun -platform p.xml -hostfile hosts --cfg=smpi/simulate-computation:no,smpi/wtime:0 \
        "${options[@]}" ./steps "${@:2}"
}

steps() {
    attempt_steps "$@"
    expect_status 0
}

# expect_said LABEL EXPRESSION
expect_said() {
    expect_between "$1" "($2) * (1 - 1e-7)" "($2) * (1 + 1e-7)"
}
