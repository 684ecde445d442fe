#pragma once

#include "core/compare/suite.h"

namespace asmheat {

/// `linearScan is fastest at size 8, and hashSet from 64 on`. Empty where no group has two benchmarks with scores.
QString winnersText(const Suite& suite, const Suite::Family& family);

/// `1 of 4 benchmarks is slower`, for several runs.
QString changedRowsText(const Suite& suite);

/// The shortest that tell the runs apart.
QStringList runNamesOf(const Suite& suite);

/// `JDK 25 · 3 forks each · ns/op, lower is better`, as far as these rows agree.
QString suiteFactsText(std::span<const Suite::Row> rows);

/// What the verdicts of these rows rest on, where the table does not show it.
QStringList verdictRemarks(const Suite& suite);

/// `lookUp`, or for a snippet its title.
QString methodTitle(const Benchmark& benchmark);

} // namespace asmheat
