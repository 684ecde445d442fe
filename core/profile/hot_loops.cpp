#include "core/profile/hot_loops.h"

namespace asmheat {

namespace {

int checksIn(const ProfiledCode& profiled, const Loop& loop)
{
    return static_cast<int>(std::ranges::count_if(loop.blocks, [&profiled](int index) {
        const Block& block = profiled.code.graph.blocks[index];
        return block.branches && isCheck(profiled.idioms.of(block.instructions.last()));
    }));
}

int sampledCallsIn(const MachineCode& code, const Loop& loop)
{
    const auto isSampled = [&code](int block) {
        return code.compilation.heatIn(code.graph.blocks[block].instructions) > 0;
    };
    return countsIn(code, filtered(loop.blocks, isSampled)).calls;
}

} // namespace

std::vector<HotLoop> hotLoopsIn(std::span<const ProfiledCode* const> code, const HeatScale& scale)
{
    constexpr int mostWithoutHeat = 8;
    std::vector<HotLoop> loops;
    for (const ProfiledCode* profiled : code) {
        const MachineCode& own = profiled->code;
        const std::vector<double> ownHeat = own.ownHeatOfLoops();
        for (const int index : indicesOf(ownHeat)) {
            // Without any heat, the first few stand for all.
            if (scale.report().events.empty() ? countOf(loops) == mostWithoutHeat
                                              : scale.percent(ownHeat[index]) < hotLoopPercent)
                continue;
            const Loop& loop = own.forest.loops[index];
            const auto ownBlocks =
                filtered(loop.blocks, [&](int block) { return own.forest.innermostOfBlock[block] == index; });
            LoopFacts facts = factsOf(own, loop);
            facts.vectorBits = workingVectorBits(own, ownBlocks);
            loops.push_back({profiled, index, facts, checksIn(*profiled, loop), sampledCallsIn(own, loop),
                             valueOf(own.heatOf(loop)), ownHeat[index]});
        }
    }
    std::ranges::stable_sort(loops, std::greater(), &HotLoop::heat);
    return loops;
}

std::vector<InstructionRef> HotLoop::ownInstructions() const
{
    const MachineCode& code = profiled->code;
    std::vector<InstructionRef> instructions;
    for (const int instruction : code.instructionsIn(loop().blocks)) {
        if (code.loopAt(instruction) == index && !code.operations[instruction].isPadding)
            instructions.push_back({profiled, instruction});
    }
    return instructions;
}

Place HotLoop::placeIn(const ForkRef& fork) const
{
    Place place = Place::of(fork);
    place.region = profiled->code.regionOf(profiled->code.headOf(loop()), fork.report());
    place.loop = index;
    return place;
}

bool isCheck(const IdiomLabels& labels)
{
    return labels.has(Idiom::RangeCheck) || labels.has(Idiom::NullCheck) || labels.has(Idiom::TypeCheck);
}

} // namespace asmheat
