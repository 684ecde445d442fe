#pragma once

#include "core/findings/finding.h"

namespace asmheat {

struct FindingText
{
    /// As in JSON: `megamorphic-call`.
    QString kind;
    QString title;
    QString evidence;
    /// One thing to try.
    QString advice;
    /// As the subject of a sentence: `a division at Sums.java:12`.
    QString subject;
};

FindingText describeFinding(const ForkRef& fork, const Finding& finding);
/// For a fork without findings.
QString noFindingsText(const ForkRef& fork);

} // namespace asmheat
