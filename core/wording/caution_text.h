#pragma once

#include "core/findings/caution.h"

namespace asmheat {

struct CautionText
{
    /// As in JSON: `not-warm`.
    QString kind;
    /// A whole sentence, as is the next.
    QString title;
    QString advice;
};

CautionText describeCaution(const ForkRef& fork, const Caution& caution);

} // namespace asmheat
