#pragma once

#include "core/findings/fork_facts.h"

namespace asmheat {

struct ForkFactText
{
    enum class Weight : std::uint8_t { Plain, Aside, Warning };

    QString text;
    Weight weight = Weight::Plain;
};

std::vector<ForkFactText> describeForks(const Benchmark& benchmark, const ForkFacts& facts);

} // namespace asmheat
