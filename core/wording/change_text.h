#pragma once

#include "core/changes/changes.h"

namespace asmheat {

/// `144`, in the unit of `amountUnit`.
QString amountNumber(const TimeChanges& times, double amount);
/// `−144`, with a true minus.
QString changeNumber(const TimeChanges& times, double change);
/// `µs/op`, or `%` where the scores give no time.
QString amountUnit(const TimeChanges& times);
/// `Csv.field, its own code`
QString partTitle(const Changes& changes, const TimeChange& part);
/// `String.format`, or `the lambda code in Rules.cost`.
QString partName(const Method& method);
/// Names the files that differ and cannot be shown. Empty for none.
QString otherFilesText(const Changes& changes);
/// `inlined`, `not inlined: too big`, or `not there`.
QString callOutcomeText(const Changes& changes, const CallChange& call, LeftOrRight which);
QString callTitle(const Changes& changes, const CallChange& call);

} // namespace asmheat
