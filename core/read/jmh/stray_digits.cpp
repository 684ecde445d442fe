#include "core/read/jmh/stray_digits.h"

#include "core/support/scan.h"
#include "core/support/text.h"

#include <cmath>

namespace asmheat {
namespace {

/// With as many of its leading digits gone as bring it nearest to the result.
Score nearestTo(double result, Score score)
{
    const auto distance = [result](double value) { return std::abs(std::log(value / result)); };
    for (std::string_view text = score.text; text.size() > 1 && isDigit(text[1]);) {
        text.remove_prefix(1);
        std::string_view digits = text;
        if (const auto number = takeDecimal(digits);
            number && distance(number->value) < distance(score.value.value_or(result))) {
            score.value = number->value;
            score.text = text;
        }
    }
    return score;
}

} // namespace

std::optional<Message> mendStrayDigits(Benchmark& benchmark, int iterationsOfFork)
{
    const double result = benchmark.score.value_or(Score()).value.value_or(0);
    const auto isWhole = [iterationsOfFork](const Fork& fork) {
        return fork.number && countOf(fork.iterations) == iterationsOfFork &&
               std::ranges::all_of(fork.iterations, [](const Score& each) { return each.value.has_value(); });
    };
    if (result <= 0 || iterationsOfFork == 0 || benchmark.forks.empty() ||
        !std::ranges::all_of(benchmark.forks, isWhole))
        return std::nullopt;
    auto iterations = benchmark.forks | std::views::transform(&Fork::iterations) | std::views::join;
    const double count = 1.0 * iterationsOfFork * countOf(benchmark.forks);
    const auto excessOf = [&](const auto& scoreOf) {
        const double sum = sumOf(iterations, [&](const Score& score) { return scoreOf(score).value.value_or(0); });
        return sum / count - result;
    };
    // In sample mode, the result weighs each iteration by its samples, and so may be as low as the lowest.
    const bool isWeighted = benchmark.setup.mode == Mode::SampleTime;
    if (isWeighted && std::ranges::any_of(iterations, [result](const Score& each) { return each.value <= result; }))
        return std::nullopt;
    const double tolerance = 2 * iterations.front().resolution + (isWeighted ? result / 10 : 0);
    const double excess = excessOf(std::identity());
    if (excess <= tolerance + result / 100)
        return std::nullopt;

    const auto mended = std::bind_front(nearestTo, result);
    const bool canMend = std::abs(excessOf(mended)) <= tolerance;
    // Where the log lacks some forks, the others need not add up to the result.
    if (!canMend && excess < result)
        return std::nullopt;
    for (Fork& fork : benchmark.forks) {
        fork.warmups.clear();
        std::ranges::transform(fork.iterations, fork.iterations.begin(), mended);
        fork.iterations.resize(canMend ? fork.iterations.size() : 0);
    }
    return Message{
        canMend ? Level::Note : Level::Warning, benchmark.line,
        canMend
            ? u"The benchmark printed digits right before its scores. They were taken off where JMH's result confirms it, and the warm-up's scores are left out."_s
            : u"The iterations do not add up to JMH's result, as when the benchmark prints a digit before a score, so they are left out as unreadable."_s};
}

} // namespace asmheat
