#pragma once

#include "core/findings/finding.h"

namespace asmheat {

struct FindingText
{
    /// As in JSON: `megamorphic-call`.
    QString kind;
    QString title;
    QString evidence;
    /// One thing to try. May be empty.
    QString advice;
    /// Of its kind: `a division`.
    QString name;
    /// Its first place: ` at Sums.java:12`. Empty if it has none.
    QString where;
    /// As the subject of a sentence: `a division at Sums.java:12`.
    QString subject;
    /// The same without a place.
    QString subjectAnywhere;
};

FindingText describeFinding(const ForkRef& fork, const Finding& finding);

/// For a fork without findings.
QString noFindingsText(const Profile& profile);

/// What the call does: `parses its format each time`.
QString deedOf(CostlyCall::Cause cause);

} // namespace asmheat
