#include "core/findings/finding.h"

namespace asmheat {

namespace {

template<typename... Kinds>
std::vector<Finding> findAll(const LogPtr& log, int benchmark, std::type_identity<std::variant<Kinds...>> /*kinds*/)
{
    std::vector<Finding> findings;
    (std::ranges::move(Kinds::findIn(log, benchmark), std::back_inserter(findings)), ...);
    return findings;
}

} // namespace

const std::vector<Finding>& findingsOf(const LogPtr& log, int benchmark)
{
    return log->analysis.of(&log->benchmarks[benchmark],
                            [&] { return findAll(log, benchmark, std::type_identity<Finding>()); });
}

} // namespace asmheat
