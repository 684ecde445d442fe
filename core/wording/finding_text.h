#pragma once

#include "core/findings/finding.h"

namespace asmheat {

struct FindingText
{
    enum class Weight : std::uint8_t { Plain, Aside, Warning };

    QString text;
    Weight weight = Weight::Plain;
};

FindingText describeFinding(const Benchmark& benchmark, const Finding& finding);

} // namespace asmheat
