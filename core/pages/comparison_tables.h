#pragma once

#include "core/compare/pairing.h"
#include "core/pages/fact_page.h"
#include "core/profile/statistics.h"
#include "core/support/progress.h"

namespace asmheat {

/// Two logs' results for one benchmark, with the code of their typical forks compared.
struct PairResult
{
    BenchmarkPair pair;
    std::optional<ScoreChange> change;
    std::optional<bool> sameShape;
};

std::vector<PairResult> comparePairs(const LogPtr& left, const LogPtr& right, std::span<const BenchmarkPair> pairs,
                                     const Progress& progress = ignoreProgress);

FactTable pairTable(const LogPtr& left, const LogPtr& right, std::span<const PairResult> results);

} // namespace asmheat
