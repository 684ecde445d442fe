#pragma once

#include "core/compare/verdict.h"

#include <QStringList>

namespace asmheat {

/// A `Verdict` in words.
struct VerdictText
{
    /// The shortest that tell the sides apart: `Fork 2`, `before.log`.
    QString leftName;
    QString rightName;
    /// `Fork 9 takes 1.06 times as long as Fork 2`
    QString scoreHeadline;
    /// `2872.5 → 2698.9 ops/min`
    QString scores;
    /// `95% interval 1.05 to 1.08 · 3 forks a side`
    QString basis;
    /// `Same instructions, another layout: 2 branches inverted, 2 blocks moved.`
    QString code;
    /// `Hottest loop: 69 → 71 instr. · …`
    QString loop;
    /// `Hot mostly on the left: rep scas`
    QString mnemonics;
    /// What differs in how the two ran.
    QStringList setup;
    /// What cannot be compared, and why.
    QStringList caveats;

    QString scoreLine() const;
    QString headline() const;
};

VerdictText describeVerdict(const Comparison& comparison, const Verdict& verdict);

/// Only the two names.
Sides<QString> sideNames(const Sides<ForkRef>& forks);

/// `In the hot code: 2 inverted · 2 blocks moved · 0 added…`
QString hotCounts(const Comparison& comparison);

/// `98.12% of cycles printed`
QString coverageText(const Side& side);

} // namespace asmheat
