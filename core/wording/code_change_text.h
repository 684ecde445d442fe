#pragma once

#include "core/compare/code_changes.h"

namespace asmheat {

/// A sentence or two on how the hot code differs, the largest differences first.
QString describeCodeChanges(const Comparison& comparison, const CodeChanges& changes);
/// `Hottest loop: 69 → 71 instructions · …`
QString describeHottestLoops(const Sides<LoopFacts>& loops);
/// `Hot mostly on the left: rep scas`
QString describeMnemonics(const CodeChanges& changes);

} // namespace asmheat
