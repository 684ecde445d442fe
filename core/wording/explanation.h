#pragma once

#include "core/profile/missing_code.h"

namespace asmheat {

/// Why a view is empty, and what would fill it.
struct Explanation
{
    QString cause;
    QString remedy;

    QString text() const { return (cause + u' ' + remedy).trimmed(); }
};

/// Empty where no code is missing.
Explanation explain(const std::optional<MissingCode>& missing);

} // namespace asmheat
