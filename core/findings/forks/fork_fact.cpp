#include "core/findings/forks/fork_fact.h"

namespace asmheat {

namespace {

template<typename... Kinds>
std::vector<ForkFact> findAll(const LogPtr& log, int benchmark, std::type_identity<std::variant<Kinds...>> /*kinds*/)
{
    std::vector<ForkFact> facts;
    (std::ranges::move(Kinds::findIn(log, benchmark), std::back_inserter(facts)), ...);
    return facts;
}

} // namespace

const std::vector<ForkFact>& forkFactsOf(const LogPtr& log, int benchmark)
{
    return log->memo.of(&log->benchmarks[benchmark],
                        [&] { return findAll(log, benchmark, std::type_identity<ForkFact>()); });
}

} // namespace asmheat
