#pragma once

#include "core/findings/finding.h"

namespace asmheat {

struct FindingText
{
    /// As in JSON: `megamorphic-call`.
    QString kind;
    /// Of its kind: `a division`.
    QString name;
    QString title;
    QString evidence;
    /// What the user can do at its place. It keeps the program's meaning, or says on what condition it does. May be
    /// empty.
    QString advice;
    /// What a costly call does: `parses its format each time`.
    QString deed;
    /// As the subject of a sentence: `a division at Sums.java:12`.
    QString subject;
    /// The same without a place.
    QString subjectAnywhere;
};

FindingText describeFinding(const ForkRef& fork, const Finding& finding);

/// For a fork without findings.
QString noFindingsText(const Profile& profile);

} // namespace asmheat
