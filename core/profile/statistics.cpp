#include "core/profile/statistics.h"

#include "core/profile/time_ratio.h"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <numeric>

namespace asmheat {

namespace {

namespace policies = boost::math::policies;

/// The arguments are always in range, and nothing may throw.
using Unchecked =
    policies::policy<policies::domain_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>, policies::rounding_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>, policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, Unchecked>;

} // namespace

std::optional<bool> Estimate::overlaps(const Estimate& other) const
{
    return error && other.error ? std::optional(std::abs(mean - other.mean) <= *error + *other.error) : std::nullopt;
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
    return Estimate{*fork.score, std::max(studentFactor(count - 1) * std::sqrt(squares / (count - 1) / count),
                                          fork.iterations.front().resolution / 2)};
}

std::optional<Estimate> estimateOf(const Benchmark& benchmark)
{
    if (const auto& score = benchmark.score) {
        const auto error =
            score->error.transform([&score](double printed) { return std::max(printed, score->resolution / 2); });
        return score->value.transform([error](double value) { return Estimate{value, error}; });
    }
    const std::vector<double> scores = forkScoresOf(benchmark);
    return scores.empty() ? std::nullopt
                          : std::optional(Estimate{std::reduce(scores.begin(), scores.end()) / countOf(scores)});
}

bool isHigherBetter(const Benchmark& benchmark)
{
    return benchmark.unit.startsWith(u"ops/");
}

std::optional<Spread> spreadOf(const Benchmark& benchmark, const std::vector<int>& forks)
{
    const auto scored =
        filtered(forks, [&](int fork) { return benchmark.forks[fork].score > 0 && !benchmark.forks[fork].failed; });
    if (scored.size() < 2)
        return std::nullopt;
    auto [best, worst] = std::ranges::minmax(scored, {}, [&](int fork) { return benchmark.forks[fork].score; });
    if (isHigherBetter(benchmark))
        std::swap(best, worst);
    return timeRatioOf(benchmark, benchmark.forks[best], benchmark, benchmark.forks[worst])
        .transform(
            [&](const TimeRatio& ratio) { return Spread{best, worst, 100 * (ratio.value - 1), ratio.differs()}; });
}

std::optional<Spread> spreadOf(const Benchmark& benchmark)
{
    return spreadOf(benchmark, indicesOf(benchmark.forks) | std::ranges::to<std::vector>());
}

double studentFactor(double degreesOfFreedom)
{
    return boost::math::quantile(Student(degreesOfFreedom), 0.975);
}

double chanceBeyond(double t, double degreesOfFreedom)
{
    return 2 * boost::math::cdf(Student(degreesOfFreedom), -std::abs(t));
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
