#include "core/wording/fork_fact_text.h"

#include "core/support/text.h"
#include "core/wording/names.h"

namespace asmheat {

namespace {

using Weight = ForkFactText::Weight;

ForkFactText shapeCountText(const Benchmark& benchmark, const ForkFacts& found)
{
    QStringList sentences;
    if (found.shapes == 1) {
        const QString all = found.withShape == 2 ? u"Both"_s : u"All %1"_s.arg(found.withShape);
        sentences << u"%1 forks ran the same hot code."_s.arg(
            found.withShape == countOf(benchmark.forks) ? all : QString::number(found.withShape));
    } else {
        sentences << u"The forks did not run the same code: %1, %2 of hot code."_s.arg(
            counted(found.withShape, u"fork"), counted(found.shapes, u"shape"));
        if (found.gapPercent)
            sentences << u"The slowest shape takes %1% longer than the fastest."_s.arg(fixed(*found.gapPercent, 1));
    }
    if (found.agreement && found.agreement->isNotable())
        sentences << u"The scores have too few digits to tell forks apart: record in another time unit (-tu)."_s;
    else if (found.agreement)
        sentences << u"Forks of one shape agree within %1%."_s.arg(
            fixed(std::ceil(found.agreement->percent * 10) / 10, 1));
    constexpr double leastGap = 2;
    return {sentences.join(u' '),
            found.shapes > 1 && found.gapPercent.value_or(leastGap) >= leastGap ? Weight::Warning : Weight::Plain};
}

ForkFactText spreadText(const Benchmark& benchmark, const SpreadWithinShape& found)
{
    const auto& [best, worst] = found.hottestLoops;
    QString known = u"Nothing in the log tells them apart: data layout and unprinted code can differ too."_s;
    if (best.offsetIn64 != worst.offsetIn64)
        known = u"Their hottest loops start at 64n+%1 and 64n+%2."_s.arg(best.offsetIn64).arg(worst.offsetIn64);
    else if (best.bytes && worst.bytes && best.bytes != worst.bytes)
        known = u"Their hottest loops take %1 and %2 bytes."_s.arg(*best.bytes).arg(*worst.bytes);
    const Spread& spread = found.spread;
    return {u"%1 and %2 both have shape %3, yet differ by %4%%5. %6"_s.arg(
                forkTitle(benchmark, spread.best), forkTitle(benchmark, spread.worst).toLower(), shapeName(found.shape),
                fixed(spread.percent, 1),
                spread.exceedsError ? QString() : u", which is within the noise of their iterations"_s, known),
            spread.exceedsError ? Weight::Warning : Weight::Aside};
}

} // namespace

std::vector<ForkFactText> describeForks(const Benchmark& benchmark, const ForkFacts& facts)
{
    std::vector<ForkFactText> texts;
    if (facts.withShape > 1)
        texts.push_back(shapeCountText(benchmark, facts));
    for (const SpreadWithinShape& spread : facts.spreads)
        texts.push_back(spreadText(benchmark, spread));
    if (!facts.failed.empty())
        texts.push_back({(facts.failed.size() == 1 ? u"Fork %1 failed."_s : u"Forks %1 failed."_s)
                             .arg(forkNumbers(benchmark, facts.failed)),
                         Weight::Warning});
    const bool isOfPerfasm = std::ranges::none_of(benchmark.forks, &Fork::hasStacks);
    if (facts.withoutShape > 0 && benchmark.forks.size() > 1)
        texts.push_back({u"No shape is given for %1, where less than half of the profile is printed as code.%2"_s.arg(
                             counted(facts.withoutShape, u"fork"),
                             isOfPerfasm ? u" A lower hotThreshold= prints more."_s : QString()),
                         Weight::Aside});
    return texts;
}

} // namespace asmheat
