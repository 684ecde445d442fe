#pragma once

#include "core/model/log.h"

class QMenu;

namespace asmheat {

class Selection;

/// Lists what the selection can be compared with: its benchmark's other forks, its log's other benchmarks, other logs.
void addComparisonChoices(QMenu& menu, Selection& selection, const std::vector<LogPtr>& logs);

} // namespace asmheat
