#include "core/profile/attribution/inline_entries.h"
#include "core/profile/attribution/stages.h"
#include "core/profile/method_shares.h"

namespace asmheat {

namespace {

/// Gives each sample the stack within its own compilation. `withCallers` then goes on from there.
class ReportAttributor
{
public:
    explicit ReportAttributor(const CodeSource& source)
        : m_source(source)
        , m_entries(source)
    {
    }

    Attribution run(const HeatScale& scale) &&
    {
        for (const MethodShare& share : methodSharesOf(m_source.report)) {
            if (!share.isCountedElsewhere)
                add(share);
        }
        const double named = std::ranges::fold_left(m_found.samples | std::views::transform(&AttributedSample::weight),
                                                    0.0, std::plus());
        const auto percentPerUnit = named > 0 ? scale.percent(1) : std::nullopt;
        // What is smaller is the rounding of the printed figures.
        if (const double rest = percentPerUnit ? 100 / *percentPerUnit - named : 0; rest > named / 1000)
            m_found.samples.push_back({rest, stackOf({{CodeKind::Unlisted}})});
        return std::move(m_found);
    }

private:
    int stackOf(const std::vector<StackEntry>& entries)
    {
        StackId stack;
        for (const StackEntry& entry : entries)
            stack = m_found.stacks.extended(stack, entry);
        return stack.value_or(0);
    }

    std::vector<StackEntry> entriesWithoutFrames(const Origin& origin)
    {
        const Method& name = origin.name();
        const Tier tier = origin.tier;
        if (isCompiled(tier) && name.isEmpty())
            return {{CodeKind::OtherCompiled}};
        if (isCompiled(tier)) {
            StackEntry entry = m_entries.entryOf(name);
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

    void add(const MethodShare& share)
    {
        std::vector<int> regions = share.regions;
        std::erase_if(regions, [this](int region) { return m_source.report.regions[region].instructions.empty(); });
        const ProfiledCode* profiled = regions.empty() ? nullptr : &m_source.codeOf(regions);
        // A pasted listing may not say whose it is.
        if (profiled && (isCompiled(share.origin.tier) || share.origin.tier == Tier::Unknown)) {
            addCompilation(share, *profiled);
            return;
        }
        m_found.samples.push_back({share.heat, stackOf(entriesWithoutFrames(share.origin)), share.origin.tier});
        if (profiled) {
            const MachineCode& code = profiled->code;
            m_found.samples.back().instruction = {
                profiled, code.hottestBetween(code.addressOf(0), code.addressOf(code.compilation.all().last()))};
        }
    }

    void addCompilation(const MethodShare& share, const ProfiledCode& profiled)
    {
        const Origin& origin = share.origin;
        const Compilation& compilation = profiled.code.compilation;
        auto entries = m_entries.entriesOf(profiled, origin.method.isNamed() ? origin.method : Method(), origin.tier);
        const auto stacks = mapped(entries, [this](const auto& each) { return stackOf(each); });
        // A region's margins repeat some of its neighbours' heat, and JMH hides most of a hex dump's.
        const double lines = compilation.hidesHeat ? 0 : compilation.wholeHeat();
        const double scale = lines > 0 ? std::min(1.0, share.heat / lines) : 0;
        std::vector<int>& own = m_found.code.emplace_back(&profiled, std::vector<int>()).second;
        for (const int index : compilation.all().indices()) {
            const InstructionRef instruction{&profiled, index};
            own.push_back(isHarnessWork(instruction)
                              ? stackOf({{CodeKind::Harness}})
                              : stacks[profiled.inlining.stackOf[index].value_or(countOf(stacks) - 1)]);
            if (instruction.heat() * scale > 0)
                m_found.samples.push_back({instruction.heat() * scale, own.back(), origin.tier, instruction,
                                           profiled.inlining.isVagueAt(index)});
        }
        // Each line is rounded, so a little of a whole method's heat can be missing.
        const double rest = std::max(0.0, share.heat - lines * scale);
        if (rest > 0 && (compilation.hidesHeat || !m_source.report.regions[compilation.regions.back()].isRecovered))
            entries.back().push_back({CodeKind::Unprinted});
        m_found.samples.push_back({rest, stackOf(entries.back()), origin.tier});
    }

    const CodeSource& m_source;
    EntryMaker m_entries;
    Attribution m_found;
};

} // namespace

Attribution attributeWithoutStacks(const CodeSource& source, const HeatScale& scale)
{
    return withCallers(ReportAttributor(source).run(scale));
}

} // namespace asmheat
