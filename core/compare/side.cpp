#include "core/compare/side.h"

#include "core/profile/heat_scale.h"

namespace asmheat {

namespace {

std::vector<bool> hotBlocksOf(const MachineCode& code, double percentPerUnit)
{
    constexpr double hotBlockPercent = 1;
    const std::vector<double> ownHeat = code.ownHeatOfLoops();
    std::vector<bool> isHot;
    for (const int block : indicesOf(code.graph.blocks)) {
        const auto loop = code.forest.innermostOfBlock[block];
        const double heat = code.compilation.heatIn(code.graph.blocks[block].instructions);
        // Where the samples are hidden, the innermost loops are the best guess.
        const auto& loops = code.forest.loops;
        const bool isGuessed =
            code.compilation.hidesHeat &&
            (loops.empty() || (loop && (*loop + 1 == countOf(loops) || loops[*loop + 1].parent != loop)));
        // Without heat, nothing can be called cold.
        isHot.push_back(isGuessed || percentPerUnit == 0 || heat * percentPerUnit >= hotBlockPercent ||
                        (loop && ownHeat[*loop] * percentPerUnit >= hotLoopPercent));
    }
    return isHot;
}

std::optional<double> coverageOf(const ForkRef& fork)
{
    double printed = 0;
    double recovered = 0;
    for (const Region& region : fork.report().regions) {
        if (region.body == RegionBody::Instructions)
            (region.isRecovered ? recovered : printed) += valueOf(region.totalOrSum());
    }
    return HeatScale(fork).percent(std::max(printed, recovered));
}

} // namespace

Side::Side(ForkRef ref, std::optional<int> onlyRegion)
    : fork(std::move(ref))
    , region(onlyRegion)
    , coverage(coverageOf(fork))
{
    const double percentPerUnit = HeatScale(fork).percent(1).value_or(0);
    for (const CodePtr& code : region ? std::vector{codeOfRegion(fork, *region)} : codeOf(fork)) {
        const auto fingerprint = [&] {
            return FingerprintedCode{code.get(), fingerprintsOf(*code), hotBlocksOf(*code, percentPerUnit),
                                     percentPerUnit};
        };
        if (code && !code->compilation.isHexDump)
            compilations.push_back(&fork.memo().of(code.get(), fingerprint));
    }
}

std::optional<Side> Side::at(const Place& place)
{
    return place.resolved().forkRef().transform([&place](const ForkRef& fork) {
        Side side(fork, place.region);
        side.standsForBenchmark = !place.fork;
        return side;
    });
}

std::optional<Side::LoopRef> Side::hottestLoop() const
{
    std::optional<LoopRef> hottest;
    double most = 0;
    for (const auto& compilation : compilations) {
        const MachineCode& code = *compilation->code;
        const auto loop = code.hottestLoop();
        if (const double heat = loop ? code.ownHeatOfLoops()[*loop] : 0; heat > most) {
            most = heat;
            hottest = {&code, &code.forest.loops[*loop]};
        }
    }
    return hottest;
}

Idioms::Sums Side::idiomShares() const
{
    Idioms::Sums shares;
    for (const FingerprintedCode* compilation : compilations)
        profiledCodeOf(fork, *compilation->code).idioms.addTo(shares, compilation->percentPerUnit);
    return shares;
}

} // namespace asmheat
