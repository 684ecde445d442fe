#include "core/profile/statistics.h"

#include "core/profile/heat_scale.h"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace asmheat {

namespace {

namespace policies = boost::math::policies;

/// The arguments are always in range, and nothing may throw.
using Unchecked =
    policies::policy<policies::domain_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>, policies::rounding_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>, policies::promote_double<false>>;

/// The factor that turns a score in one unit into one in the other, where both are times or both are rates.
std::optional<double> unitFactor(const Benchmark& from, const Benchmark& to)
{
    if (from.unit == to.unit)
        return 1;
    const auto fromPeriod = nanosecondsInUnit(from.unit);
    const auto toPeriod = nanosecondsInUnit(to.unit);
    if (!fromPeriod || !toPeriod || isHigherBetter(from) != isHigherBetter(to))
        return std::nullopt;
    return isHigherBetter(from) ? *toPeriod / *fromPeriod : *fromPeriod / *toPeriod;
}

} // namespace

std::optional<bool> Estimate::overlaps(const Estimate& other) const
{
    return error && other.error ? std::optional(std::abs(mean - other.mean) <= *error + *other.error) : std::nullopt;
}

bool ScoreChange::isNone() const
{
    return std::abs(percent) < 0.05;
}

std::optional<Estimate> estimateOf(const Fork& fork)
{
    if (!fork.score)
        return std::nullopt;
    const int count = countOf(fork.iterations);
    if (count < 2)
        return Estimate{*fork.score};
    double squares = 0;
    for (const Score& iteration : fork.iterations)
        squares += std::pow(iteration.value.value_or(*fork.score) - *fork.score, 2);
    const double t = boost::math::quantile(boost::math::students_t_distribution<double, Unchecked>(count - 1), 0.975);
    return Estimate{*fork.score,
                    std::max(t * std::sqrt(squares / (count - 1) / count), fork.iterations.front().resolution / 2)};
}

std::optional<Estimate> estimateOf(const Benchmark& benchmark)
{
    if (const auto& score = benchmark.score) {
        const auto error =
            score->error.transform([&score](double printed) { return std::max(printed, score->resolution / 2); });
        return score->value.transform([error](double value) { return Estimate{value, error}; });
    }
    double sum = 0;
    int count = 0;
    for (const Fork& fork : benchmark.forks) {
        sum += fork.score.value_or(0);
        count += fork.score ? 1 : 0;
    }
    return count > 0 ? std::optional(Estimate{sum / count}) : std::nullopt;
}

bool isHigherBetter(const Benchmark& benchmark)
{
    return benchmark.unit.startsWith(u"ops/");
}

std::optional<ScoreChange> changeBetween(const Benchmark& first, Estimate from, const Benchmark& second, Estimate to)
{
    if (from.mean <= 0 || to.mean <= 0)
        return std::nullopt;
    auto factor = unitFactor(second, first);
    if (!factor) {
        // One is a rate and the other a time: go by the time per operation.
        const auto firstTime = nanosecondsPerOperation(first, from.mean);
        const auto secondTime = nanosecondsPerOperation(second, to.mean);
        if (!firstTime || !secondTime)
            return std::nullopt;
        factor = from.mean * (isHigherBetter(first) ? *firstTime / *secondTime : *secondTime / *firstTime) / to.mean;
    }
    to = {to.mean * *factor, to.error.transform([&factor](double error) { return error * *factor; })};
    return ScoreChange{.percent = (to.mean / from.mean - 1) * 100,
                       .isSlower = (to.mean < from.mean) == isHigherBetter(first),
                       .exceedsError = from.overlaps(to).transform(std::logical_not())};
}

std::optional<Spread> spreadOf(const Benchmark& benchmark, const std::vector<int>& forks)
{
    const auto scored = forks | std::views::filter([&](int fork) { return benchmark.forks[fork].score > 0; }) |
                        std::ranges::to<std::vector>();
    if (scored.size() < 2)
        return std::nullopt;
    auto [best, worst] = std::ranges::minmax(scored, {}, [&](int fork) { return benchmark.forks[fork].score; });
    if (isHigherBetter(benchmark))
        std::swap(best, worst);
    const auto change = changeBetween(benchmark, estimateOf(benchmark.forks[best]).value_or(Estimate()), benchmark,
                                      estimateOf(benchmark.forks[worst]).value_or(Estimate()));
    return change.transform([&](const ScoreChange& found) {
        return Spread{best, worst, std::abs(found.percent), found.exceedsError.value_or(false)};
    });
}

std::pair<double, double> intervalOfShare(double hits, double samples)
{
    constexpr double tail = 0.025;
    using Binomial = boost::math::binomial_distribution<double, Unchecked>;
    samples = std::clamp(samples, 1.0, 1e12);
    hits = std::clamp(std::round(hits), 0.0, samples);
    return {100 * Binomial::find_lower_bound_on_p(samples, hits, tail),
            100 * Binomial::find_upper_bound_on_p(samples, hits, tail)};
}

double varianceOfShare(double share, double samples)
{
    // No sample at all does not prove a share of zero.
    const double tempered = std::clamp(share, 1 / (samples + 2), 1 - 1 / (samples + 2));
    return tempered * (1 - tempered) / samples;
}

} // namespace asmheat
