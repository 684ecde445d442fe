#pragma once

#include "core/findings/forks/fork_fact.h"

namespace asmheat {

struct ForkFactText
{
    enum class Weight : std::uint8_t { Plain, Aside, Warning };

    QString text;
    Weight weight = Weight::Plain;
};

ForkFactText describeForkFact(const Benchmark& benchmark, const ForkFact& fact);

} // namespace asmheat
