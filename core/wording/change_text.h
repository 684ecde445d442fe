#pragma once

#include "core/changes/changes.h"

namespace asmheat {

/// A sentence or two that name the largest causes. Logs without time have only their instructions to tell.
QString describeReasons(const Changes& changes, const QString& ofInstructions);

/// `144`, in the unit of `amountUnit`.
QString amountNumber(const TimeChanges& times, double amount);
/// `µs/op`, or `%` where the scores give no time.
QString amountUnit(const TimeChanges& times);
/// `Csv.field, its own code`
QString partTitle(const TimeChange& part);
/// It names each side's place, if the two differ in more than their lines.
QString findingChangeTitle(const Changes& changes, const FindingChange& change);
QString trendText(FindingChange::Trend trend);
/// `inlined`, `not inlined: too big`, or `not there`.
QString callOutcomeText(const Changes& changes, const CallChange& call, LeftOrRight which);
QString callTitle(const Changes& changes, const CallChange& call);

/// The leading reason in a few words, for a table. Empty where no mechanism is known.
QString briefReason(const Changes& changes);

} // namespace asmheat
