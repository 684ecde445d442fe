// Gives each sample the stack within its own compilation. `withCallers` then goes on from there.

#include "core/profile/attribution/inline_entries.h"
#include "core/profile/attribution/stages.h"
#include "core/profile/method_shares.h"

namespace asmheat {

namespace {

int internedStack(Attribution& found, const std::vector<StackEntry>& entries)
{
    StackId stack;
    for (const StackEntry& entry : entries)
        stack = found.stacks.extended(stack, entry);
    return stack.value_or(0);
}

std::vector<StackEntry> entriesWithoutFrames(const Origin& origin, EntryMaker& maker)
{
    const Method& name = origin.name();
    const Tier tier = origin.tier;
    if (isCompiled(tier) && name.isEmpty())
        return {{CodeKind::OtherCompiled}};
    if (isCompiled(tier)) {
        StackEntry entry = maker.entryOf(name);
        entry.tier = tier;
        return {entry};
    }
    switch (tier) {
    case Tier::Interpreter: return {{CodeKind::Interpreter}};
    case Tier::Stub: return {{.kind = CodeKind::Stub, .method = name, .tier = tier}};
    case Tier::Profiler: return {{CodeKind::Profiler}};
    case Tier::Unknown: return {{CodeKind::Unlisted}};
    default: break;
    }
    std::vector<StackEntry> entries{
        {CodeKind::OutsideJava},
        {.kind = CodeKind::Binary, .method = Method::native(origin.source, origin.source), .tier = tier}};
    if (name.isNamed())
        entries.push_back(
            {.kind = CodeKind::Symbol, .method = Method::native(name.printed(), origin.source), .tier = tier});
    return entries;
}

void addCompiledShare(Attribution& found, const MethodShare& share, const ProfiledCode& profiled, const Report& report,
                      EntryMaker& maker)
{
    const Origin& origin = share.origin;
    const Compilation& compilation = profiled.code.compilation;
    auto entries = maker.entriesOf(profiled, origin.method.isNamed() ? origin.method : Method(), origin.tier);
    const auto stacks = mapped(entries, [&found](const auto& each) { return internedStack(found, each); });
    // A region's margins repeat some of its neighbours' heat, and JMH hides most of a hex dump's.
    const double lines = compilation.hidesHeat ? 0 : compilation.wholeHeat();
    const double scale = lines > 0 ? std::min(1.0, share.heat / lines) : 0;
    std::vector<int>& own = found.code.emplace_back(&profiled, std::vector<int>()).second;
    for (const int index : compilation.all().indices()) {
        const InstructionRef instruction{&profiled, index};
        own.push_back(isHarnessWork(instruction)
                          ? internedStack(found, {{CodeKind::Harness}})
                          : stacks[profiled.inlining.stackOf[index].value_or(countOf(stacks) - 1)]);
        if (instruction.heat() * scale > 0)
            found.samples.push_back(
                {instruction.heat() * scale, own.back(), origin.tier, instruction, profiled.inlining.isVagueAt(index)});
    }
    // Each line is rounded, so a little of a whole method's heat can be missing.
    const double rest = std::max(0.0, share.heat - lines * scale);
    if (rest > 0 && (compilation.hidesHeat || !report.regions[compilation.regions.back()].isRecovered))
        entries.back().push_back({CodeKind::Unprinted});
    found.samples.push_back({rest, internedStack(found, entries.back()), origin.tier});
}

void addMethodShare(Attribution& found, const MethodShare& share, const CodeSource& source, EntryMaker& maker)
{
    const auto regions =
        filtered(share.regions, [&source](int region) { return !source.report.regions[region].instructions.empty(); });
    const ProfiledCode* profiled = regions.empty() ? nullptr : &source.codeOf(regions);
    // A pasted listing may not say whose it is.
    if (profiled && (isCompiled(share.origin.tier) || share.origin.tier == Tier::Unknown)) {
        addCompiledShare(found, share, *profiled, source.report, maker);
        return;
    }
    found.samples.push_back(
        {share.heat, internedStack(found, entriesWithoutFrames(share.origin, maker)), share.origin.tier});
    if (profiled) {
        const MachineCode& code = profiled->code;
        found.samples.back().instruction = {profiled, code.hottestBetween(code.addressOf(0), code.lastAddress())};
    }
}

} // namespace

Attribution attributeWithoutStacks(const CodeSource& source, const HeatScale& scale)
{
    Attribution found;
    EntryMaker maker(source.fork);
    for (const MethodShare& share : methodSharesOf(source.report)) {
        if (!share.isCountedElsewhere)
            addMethodShare(found, share, source, maker);
    }
    const double named = sumOf(found.samples, &AttributedSample::weight);
    const auto percentPerUnit = named > 0 ? scale.percent(1) : std::nullopt;
    // What is smaller is the rounding of the printed figures.
    if (const double rest = percentPerUnit ? 100 / *percentPerUnit - named : 0; rest > named / 1000)
        found.samples.push_back({rest, internedStack(found, {{CodeKind::Unlisted}})});
    return withCallers(std::move(found));
}

} // namespace asmheat
