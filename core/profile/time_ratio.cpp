#include "core/profile/time_ratio.h"

#include "core/profile/heat_scale.h"
#include "core/profile/statistics.h"

#include <numeric>

namespace asmheat {
namespace {

constexpr double falseAlarms = 0.05;
constexpr int usualForks = 5;

/// The scores of one side: those of its forks, or of one fork's iterations.
struct Measurements
{
    std::vector<double> values;
    double mean = 0;
    /// The unit of their last printed digit.
    double resolution = 0;
    /// The lowest and the highest of all iterations.
    std::pair<double, double> extremes{mean, mean};

    int count() const { return countOf(values); }

    /// Of one value, as a share of the mean. It is never less than that of their rounding.
    double relativeVariance() const
    {
        const double own = std::reduce(values.begin(), values.end()) / count();
        const double squares = sumOf(values, [own](double value) { return std::pow(value - own, 2); });
        return std::max(squares / (count() - 1), std::pow(std::max(resolution, 1e-9 * mean), 2) / 12) / (mean * mean);
    }

    void addIterationsOf(const Fork& fork)
    {
        for (const Score& iteration : fork.iterations) {
            const double value = iteration.value.value_or(mean);
            extremes = {std::min(extremes.first, value), std::max(extremes.second, value)};
            resolution = iteration.resolution;
        }
    }
};

std::optional<Measurements> measurementsOf(const Benchmark& benchmark)
{
    return estimateOf(benchmark).transform([&benchmark](const Estimate& score) {
        Measurements all{forkScoresOf(benchmark), score.mean};
        for (const Fork& fork : benchmark.forks)
            all.addIterationsOf(fork);
        if (all.values.empty())
            all.extremes = {score.mean - score.error.value_or(0), score.mean + score.error.value_or(0)};
        return all;
    });
}

std::optional<Measurements> measurementsOf(const Fork& fork)
{
    return fork.score.transform([&fork](double score) {
        Measurements all{.mean = score};
        all.addIterationsOf(fork);
        for (const Score& iteration : fork.iterations)
            all.values.push_back(iteration.value.value_or(score));
        return all;
    });
}

TimeRatio::Verdict verdictWithoutDifference(const TimeRatio::Interval& interval)
{
    return interval.low >= 1 / TimeRatio::tolerance && interval.high <= TimeRatio::tolerance
               ? TimeRatio::Verdict::Same
               : TimeRatio::Verdict::Unclear;
}

/// Until the interval would, with some room to spare, either leave out 1 or lie within the tolerance.
std::optional<int> forksToTell(double ratio, double variances, int now)
{
    constexpr int most = 100;
    constexpr double room = 0.8;
    const double distance = std::abs(std::log(ratio));
    const double wanted = room * std::max(distance, std::log(TimeRatio::tolerance) - distance);
    for (int forks = now + 1; forks <= most; ++forks) {
        if (studentFactor(2.0 * forks - 2) * std::sqrt(variances / forks) <= wanted)
            return forks;
    }
    return std::nullopt;
}

/// It works on the logarithm of the ratio, so that swapping the sides, or time for throughput, mirrors the interval.
void testByWelch(TimeRatio& ratio, const Measurements& left, const Measurements& right)
{
    const double one = left.relativeVariance() / left.count();
    const double other = right.relativeVariance() / right.count();
    const double error = std::sqrt(one + other);
    const double freedom =
        std::pow(one + other, 2) / (one * one / (left.count() - 1) + other * other / (right.count() - 1));
    const double reach = std::exp(studentFactor(freedom) * error);
    ratio.interval = {ratio.value / reach, ratio.value * reach};
    ratio.chance = chanceBeyond(std::log(ratio.value) / error, freedom);
    if (ratio.chance < falseAlarms)
        ratio.verdict = ratio.value > 1 ? TimeRatio::Verdict::Slower : TimeRatio::Verdict::Faster;
    else
        ratio.verdict = verdictWithoutDifference(*ratio.interval);
    if (ratio.basis == TimeRatio::Basis::Forks)
        ratio.forksToTell = forksToTell(ratio.value, left.relativeVariance() + right.relativeVariance(),
                                        std::min(left.count(), right.count()));
}

std::optional<TimeRatio> ratioBetween(const Benchmark& leftBenchmark, const std::optional<Measurements>& left,
                                      const Benchmark& rightBenchmark, const std::optional<Measurements>& right,
                                      TimeRatio::Basis basis)
{
    // Two forks of one program seldom differ by more.
    constexpr double leastFactorOfOneFork = 1.25;
    const auto converted = [&](double score) { return scoreInUnitOf(leftBenchmark, rightBenchmark, score); };
    const auto mean = left && right && left->mean > 0 ? converted(right->mean) : std::nullopt;
    if (!left || !right || !mean)
        return std::nullopt;
    TimeRatio ratio{.value = isHigherBetter(leftBenchmark) ? left->mean / *mean : *mean / left->mean, .basis = basis};
    if (!std::isnormal(ratio.value))
        return std::nullopt;
    if (std::min(left->count(), right->count()) >= 2) {
        testByWelch(ratio, *left, *right);
        return ratio;
    }
    if (basis == TimeRatio::Basis::Forks) {
        ratio.basis =
            left->values.empty() || right->values.empty() ? TimeRatio::Basis::ScoreAlone : TimeRatio::Basis::OneFork;
        ratio.forksToTell = usualForks;
    }
    const auto [lowest, highest] =
        std::minmax({converted(right->extremes.first).value_or(0), converted(right->extremes.second).value_or(0)});
    if (ratio.factor() > leastFactorOfOneFork && (highest < left->extremes.first || lowest > left->extremes.second))
        ratio.verdict = ratio.value > 1 ? TimeRatio::Verdict::Slower : TimeRatio::Verdict::Faster;
    return ratio;
}

} // namespace

QStringView nameOf(TimeRatio::Verdict verdict)
{
    static constexpr std::array<QStringView, 4> names{u"faster", u"slower", u"same", u"unclear"};
    return names.at(std::to_underlying(verdict));
}

std::optional<TimeRatio> timeRatioOf(const Benchmark& left, const Benchmark& right)
{
    return ratioBetween(left, measurementsOf(left), right, measurementsOf(right), TimeRatio::Basis::Forks);
}

std::optional<TimeRatio> timeRatioOf(const Benchmark& left, const Fork& leftFork, const Benchmark& right,
                                     const Fork& rightFork)
{
    return ratioBetween(left, measurementsOf(leftFork), right, measurementsOf(rightFork), TimeRatio::Basis::Iterations);
}

void correctForMany(std::vector<TimeRatio*> ratios)
{
    std::erase_if(ratios, [](const TimeRatio* ratio) { return !ratio->chance; });
    std::ranges::stable_sort(ratios, {}, &TimeRatio::chance);
    bool holds = true;
    for (int left = countOf(ratios); TimeRatio * ratio : ratios) {
        holds = holds && ratio->chance <= falseAlarms / left--;
        if (holds || !ratio->differs())
            continue;
        ratio->verdict = verdictWithoutDifference(ratio->interval.value_or(TimeRatio::Interval()));
        // The count was for the level of a single pair.
        ratio->forksToTell = ratio->forksToTell.transform([](int forks) { return forks + forks / 2; });
    }
}

std::vector<double> forkScoresOf(const Benchmark& benchmark)
{
    std::vector<double> scores;
    for (const Fork& fork : benchmark.forks) {
        if (fork.score && !fork.failed)
            scores.push_back(*fork.score);
    }
    return scores;
}

std::optional<double> scoreInUnitOf(const Benchmark& target, const Benchmark& benchmark, double score)
{
    const auto from = nanosecondsInUnit(benchmark.unit);
    const auto to = nanosecondsInUnit(target.unit);
    if (score <= 0)
        return std::nullopt;
    if (benchmark.unit == target.unit)
        return score;
    if (from && to && isHigherBetter(benchmark) == isHigherBetter(target))
        return score * (isHigherBetter(target) ? *to / *from : *from / *to);
    // One is a rate and the other a time, which the number of threads relates.
    const auto time = nanosecondsPerOperation(benchmark, score);
    const auto timeOfOne = nanosecondsPerOperation(target, 1);
    if (!time || !timeOfOne)
        return std::nullopt;
    return isHigherBetter(target) ? *timeOfOne / *time : *time / *timeOfOne;
}

TimeRatio timeRatioOfRuns(double left, double right)
{
    // One run a side says nothing of their scatter, which is seldom more than this.
    constexpr double leastFactor = 1.15;
    TimeRatio ratio{.value = right / left, .basis = TimeRatio::Basis::ProgramRuns};
    if (ratio.factor() >= leastFactor)
        ratio.verdict = right > left ? TimeRatio::Verdict::Slower : TimeRatio::Verdict::Faster;
    return ratio;
}

} // namespace asmheat
