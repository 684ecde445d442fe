#pragma once

#include "core/changes/changes.h"

namespace asmheat {

/// A sentence or two that name the largest causes. Logs without time may have only their instructions to tell.
QString describeReasons(const Changes& changes, const QString& ofInstructions);
/// The leading reason in a few words, for a table. Empty where no mechanism is known.
QString briefReason(const Changes& changes);

} // namespace asmheat
