/* Fuzzing from seeds that a parser refuses would explore little. */
#include "../fuzz/targets.h"
#include "unit.h"

TEST(each_parser_accepts_its_seeds)
{
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++)
        for (const char *const *seed = target->seeds;
             seed < target->seeds + LENGTH(target->seeds) && *seed; seed++)
            if (!target->accepts((struct fuzz_input){*seed, strlen(*seed)}))
                fail_msg("%s: refused: %s", target->name, *seed);
}

TEST_GROUP("fuzz_targets", CASE(each_parser_accepts_its_seeds))
