#include "core/model/followed_place.h"

namespace asmheat {

namespace {

/// The preferred index where that still matches, and else the first that does.
std::optional<int> matchingIndex(const std::ranges::range auto& items, int preferred, auto matches)
{
    return preferred < countOf(items) && matches(items[preferred]) ? preferred : indexWhere(items, matches);
}

} // namespace

bool FollowedPlace::isWaiting() const
{
    return m_wanted && (!m_place.benchmark || m_place.fork != m_wanted->indices.fork);
}

void FollowedPlace::moveTo(const LogPtr& reloaded, std::optional<Address> address)
{
    if (!m_wanted && m_place.benchmark) {
        Wanted wanted{m_place, m_place.log->benchmarks[*m_place.benchmark], m_place.log->benchmarks.size() == 1};
        wanted.indices.log = nullptr;
        wanted.indices.address = address ? address : m_place.address;
        wanted.benchmark.forks.clear();
        wanted.benchmark.score.reset();
        if (const auto fork = m_place.forkRef(); fork && m_place.region)
            wanted.method = fork->report().regions[*m_place.region].origin.method;
        m_wanted = std::make_shared<const Wanted>(std::move(wanted));
    }
    m_place = {reloaded};
    if (!m_wanted)
        return;

    const Place& wanted = m_wanted->indices;
    const auto& benchmarks = reloaded->benchmarks;
    m_place.benchmark = matchingIndex(benchmarks, wanted.benchmark.value_or(0), [this](const Benchmark& each) {
        return isSameBenchmark(each, m_wanted->benchmark);
    });
    if (m_wanted->wasOnlyBenchmark && benchmarks.size() == 1)
        m_place.benchmark = 0;
    if (m_place.benchmark && wanted.fork < countOf(benchmarks[*m_place.benchmark].forks))
        m_place.fork = wanted.fork;
    if (const auto fork = m_place.forkRef()) {
        const Report& report = fork->report();
        if (wanted.listedRegion < countOf(report.hottestRegions.labels))
            m_place.listedRegion = wanted.listedRegion;
        if (wanted.region)
            m_place.region = matchingIndex(report.regions, *wanted.region, [this](const Region& each) {
                return each.origin.method == m_wanted->method;
            });
    }
    const bool hasArrived = !isWaiting() && m_place.region.has_value() == wanted.region.has_value() &&
                            m_place.listedRegion == wanted.listedRegion;
    if (hasArrived) {
        m_place.address = wanted.address;
        m_wanted.reset();
    }
}

} // namespace asmheat
