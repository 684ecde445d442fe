#pragma once

#include "core/model/log.h"

namespace asmheat {

struct Estimate
{
    double mean = 0;
    /// Half the width of its interval. Absent where a single value gives none.
    std::optional<double> error;

    /// Absent unless both have an interval.
    std::optional<bool> overlaps(const Estimate& other) const;
};

/// The fork's score, with Student's 95% interval over its iterations. That is never narrower than their rounding.
std::optional<Estimate> estimateOf(const Fork& fork);

/// The score and 99.9% error that JMH printed, or else the mean of the forks that finished.
std::optional<Estimate> estimateOf(const Benchmark& benchmark);

bool isHigherBetter(const Benchmark& benchmark);

/// How far the best and the worst of some forks lie apart.
struct Spread
{
    int best = 0;
    int worst = 0;
    /// How much longer the worst takes.
    double percent = 0;
    /// Their iterations tell them apart.
    bool exceedsError = false;

    bool isNotable() const { return percent >= 2; }
    /// Whether the forks should not be taken for one.
    bool setsApart() const { return exceedsError && percent >= 5; }
};

/// Absent unless two of the forks have a score.
std::optional<Spread> spreadOf(const Benchmark& benchmark, const std::vector<int>& forks);

/// Of all its forks.
std::optional<Spread> spreadOf(const Benchmark& benchmark);

/// Half the width of Student's 95% interval, in standard errors.
double studentFactor(double degreesOfFreedom);
/// That Student's t lies this far from zero, on either side.
double chanceBeyond(double t, double degreesOfFreedom);

/// Clopper and Pearson's 95% interval for a share that had `hits` of `samples`, in percent.
std::pair<double, double> intervalOfShare(double hits, double samples);

/// The variance of a share that was estimated from that many samples, both as fractions of 1.
double varianceOfShare(double share, double samples);

} // namespace asmheat
