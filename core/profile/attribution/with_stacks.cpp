#include "core/profile/attribution/stack_walk.h"
#include "core/profile/attribution/stages.h"
#include "core/profile/attribution/true_stacks.h"
#include "core/read/jfr/heat.h"
#include "core/read/saved/compile_log.h"

namespace asmheat {

namespace {

/// The profiler's stack is exact down to the compilation that runs. Within that, it is the stack of the sampled
/// address, and so has skidded, and may be one that C2 stamped there. Where the code is printed, the blamed
/// instruction's replaces it.
class SampleAttributor
{
public:
    SampleAttributor(const CodeSource& source, const SampleChoice& chosen)
        : m_source(source)
        , m_sampled(source.report.samples->stacks)
        , m_chosen(filtered(source.report.samples->all, std::cref(chosen)))
        , m_locator(source.report)
        , m_entries(source.fork)
        , m_walker(*source.report.samples,
                   !m_chosen.empty() &&
                       source.report.samples->threads[m_chosen.front().thread].role == Samples::Role::Benchmark,
                   std::bind_front(&SampleAttributor::tierOf, this), m_entries, m_found.stacks)
    {
        for (const int region : indicesOf(source.report.regions))
            m_regionsOfMethod[source.report.regions[region].origin.method].push_back(region);
    }

    Attribution run() &&
    {
        std::vector<double> totals(m_sampled.size());
        for (const Samples::Sample& sample : m_chosen) {
            add(sample);
            if (sample.stack)
                totals[*sample.stack] += sample.weight;
        }
        for (const int stack : indicesOf(totals) | std::views::reverse) {
            if (const StackId outer = m_sampled.outer(stack))
                totals[*outer] += totals[stack];
        }
        for (const int stack : indicesOf(totals)) {
            if (totals[stack] > 0)
                linkCallOf(stack, totals[stack]);
        }
        for (const Code& code : m_code | std::views::values)
            addStacksOf(code);
        return std::move(m_found);
    }

private:
    using Walk = StackWalker::Walk;

    struct Code
    {
        const ProfiledCode* profiled = nullptr;
        /// As `EntryMaker::entriesOf` gives them.
        std::vector<std::vector<StackEntry>> entries;
        std::map<SitePath, std::vector<int>> calls;
        /// Absent for a stub, which has no entries.
        std::optional<TrueStacks> trueStacks;
        /// The weight of each sampled stack that it was called from.
        std::map<StackId, double> callers;
    };

    /// A profiler knows only that C1 did not compile it.
    Tier tierOf(const SampledFrame& frame) const
    {
        for (const int region :
             frame.tier == Tier::Compiled ? m_regionsOfMethod.value(frame.method) : std::vector<int>()) {
            if (const Tier tier = m_source.report.regions[region].origin.tier; tier >= Tier::C2)
                return tier;
        }
        return frame.tier;
    }

    Code& codeOf(int region)
    {
        Code& code = m_code[region];
        if (code.profiled)
            return code;
        code.profiled = &m_source.codeOf({region});
        const Origin& origin = m_source.report.regions[region].origin;
        if (origin.method.isJava()) {
            code.entries = m_entries.entriesOf(*code.profiled, origin.method, origin.tier);
            code.trueStacks.emplace(*code.profiled, code.entries);
        }
        for (const PrintedStack& stack : code.profiled->inlining.stacks) {
            if (!javaCalleeOf({code.profiled, stack.instruction}).isEmpty())
                code.calls[pathOf(stack.frames)].push_back(stack.instruction);
        }
        return code;
    }

    /// The frames from `site` out to the one that is compiled.
    SitePath pathAt(StackId site, int physical) const
    {
        SitePath path;
        for (StackId at = site; at != m_sampled.outer(physical); at = m_sampled.outer(*at))
            path.insert(path.begin(), {m_sampled.innermost(*at).method, m_sampled.innermost(*at).bci.value_or(-1)});
        return path;
    }

    StackId trueStackOfStub(const Samples::Sample& sample)
    {
        if (!sample.stack || !sample.address || m_sampled.innermost(*sample.stack).tier != Tier::Stub)
            return std::nullopt;
        const StackId site = m_sampled.outer(*sample.stack);
        const StackId physical = physicalFrameOf(m_sampled, site);
        if (!physical)
            return std::nullopt;
        for (const int region : m_regionsOfMethod.value(m_sampled.innermost(*physical).method)) {
            const Code& code = codeOf(region);
            const auto entries = code.trueStacks ? code.trueStacks->ofStubCall(pathAt(site, *physical), *sample.address)
                                                 : TrueStacks::Entries();
            if (!entries.empty())
                return m_walker.end(m_walker.step(m_walker.through(walkTo(code, m_sampled.outer(*physical)), entries),
                                                  m_sampled.innermost(*sample.stack)));
        }
        return std::nullopt;
    }

    Walk walkTo(const Code& code, StackId caller)
    {
        return code.profiled->code.compilation.origin.method.isGeneratedByJmh() ? Walk() : m_walker.walk(caller);
    }

    /// `caller` is the sampled stack around the compilation.
    int stackOf(const Code& code, int index, StackId caller)
    {
        const Method& compiled = code.profiled->code.compilation.origin.method;
        const Walk from = walkTo(code, caller);
        if (isHarnessWork({code.profiled, index}) && compiled.isGeneratedByJmh())
            return m_found.stacks.extended(std::nullopt, {CodeKind::Harness});
        return m_walker.end(m_walker.through(
            from, code.entries[code.profiled->inlining.stackOf[index].value_or(countOf(code.entries) - 1)]));
    }

    /// JMH's loop holds setup and teardown too, which an instruction's approximate stack must not bring in.
    bool isOfFixture(int stack, const Method& compiled) const
    {
        if (!compiled.isGeneratedByJmh())
            return false;
        const StackEntry root = m_found.stacks.entriesOf(stack).back();
        return root.kind == CodeKind::Method && root.method.simpleName() != compiled.benchmarkMethod().simpleName();
    }

    void add(const Samples::Sample& sample)
    {
        // A thread that asks for a compilation waits while the JIT prints.
        const auto isOfProfiler = [](const SampledFrame& frame) { return frame.tier == Tier::Profiler; };
        if (sample.state != ThreadState::Running && !m_sampled.find(sample.stack, isOfProfiler)) {
            const Walk java = m_walker.walk(
                m_sampled.find(sample.stack, [](const SampledFrame& frame) { return frame.method.isJava(); }));
            m_found.samples.push_back({sample.weight, m_found.stacks.extended(java.stack, {.kind = CodeKind::Waiting,
                                                                                           .state = sample.state})});
            return;
        }
        const StackId physical = physicalFrameOf(m_sampled, sample.stack);
        AttributedSample attributed{sample.weight, m_walker.end(m_walker.walk(sample.stack)),
                                    physical ? tierOf(m_sampled.innermost(*physical)) : Tier::Unknown};
        if (m_found.stacks.innermost(attributed.stack).kind == CodeKind::Profiler)
            attributed.tier = Tier::Profiler;
        else if (attributed.tier == Tier::C1 && sample.address)
            attributed.tier = tierOfC1At(m_source.fork, *sample.address);
        attributed.stack = trueStackOfStub(sample).value_or(attributed.stack);
        if (const auto row = m_locator.rowOf(sample))
            blame(attributed, sample, codeOf(row->region), m_sampled.outer(*physical));
        m_found.samples.push_back(attributed);
    }

    void blame(AttributedSample& attributed, const Samples::Sample& sample, Code& code, StackId caller)
    {
        const ProfiledCode& profiled = *code.profiled;
        const int sampled = profiled.code.compilation.indexOf(*sample.address).value_or(0);
        const int culprit = valueAt(profiled.blames.all(), sampled).value_or(Blame{.culprit = sampled}).culprit;
        attributed.instruction = {&profiled, culprit};
        if (!code.trueStacks)
            return;
        code.callers[caller] += sample.weight;
        StackId stack;
        if (!profiled.inlining.isVagueAt(culprit) || isHarnessWork(*attributed.instruction))
            stack = stackOf(code, culprit, caller);
        else if (const auto entries = code.trueStacks->ofInstruction(sampled); !entries.empty())
            stack = m_walker.end(m_walker.through(walkTo(code, caller), entries));
        if (stack && !isOfFixture(*stack, profiled.code.compilation.origin.method))
            attributed.stack = *stack;
    }

    /// Finds the instructions that made the call which the sampled stack ends in, if it ends in one.
    void linkCallOf(int stack, double weight)
    {
        const SampledFrame& callee = m_sampled.innermost(stack);
        if (callee.method.isHidden() || isNative(callee.tier))
            return;
        // The wrapper of a lambda is left out, so its call is that of the method which follows it.
        StackId called = callee.isInlined ? std::nullopt : StackId(stack);
        for (StackId at = m_sampled.outer(stack); at && m_sampled.innermost(*at).method.isHidden();
             at = m_sampled.outer(*at))
            called = m_sampled.innermost(*at).isInlined ? called : at;
        const StackId site = called ? m_sampled.outer(*called) : std::nullopt;
        const StackId physical = physicalFrameOf(m_sampled, site);
        if (!physical || !isCompiled(m_sampled.innermost(*physical).tier))
            return;
        const SitePath path = pathAt(site, *physical);
        // The regions come hottest first.
        for (const int region : m_regionsOfMethod.value(m_sampled.innermost(*physical).method)) {
            const bool isOfC1 = m_source.report.regions[region].origin.tier < Tier::C2;
            Code& code = codeOf(region);
            const auto found = code.calls.find(path);
            if (found == code.calls.end() || (m_sampled.innermost(*physical).tier == Tier::C1 && !isOfC1))
                continue;
            code.callers[m_sampled.outer(*physical)] += weight;
            for (const int index : found->second) {
                const InstructionRef call{code.profiled, index};
                m_found.calls.push_back({call, m_walker.end(m_walker.walk(site)), m_walker.end(m_walker.walk(stack)),
                                         decisionToCall(call, m_sampled.innermost(*called).method),
                                         found->second.size() == 1 ? std::optional(weight) : std::nullopt});
            }
            return;
        }
    }

    void addStacksOf(const Code& code)
    {
        if (code.callers.empty() || code.entries.empty())
            return;
        const StackId caller =
            std::ranges::max_element(code.callers, {}, [](const auto& each) { return each.second; })->first;
        const Inlining& inlining = code.profiled->inlining;
        std::vector<int>& own = m_found.code.emplace_back(code.profiled, std::vector<int>()).second;
        std::map<std::pair<std::optional<int>, bool>, int> known;
        for (const int index : indicesOf(inlining.stackOf)) {
            const auto [stack, isNew] =
                known.try_emplace({inlining.stackOf[index], isHarnessWork({code.profiled, index})});
            if (isNew)
                stack->second = stackOf(code, index, caller);
            own.push_back(stack->second);
        }
    }

    const CodeSource& m_source;
    const StackTable<SampledFrame>& m_sampled;
    std::vector<Samples::Sample> m_chosen;
    SampleLocator m_locator;
    EntryMaker m_entries;
    Attribution m_found{.isMeasured = true};
    StackWalker m_walker;
    QHash<Method, std::vector<int>> m_regionsOfMethod;
    std::map<int, Code> m_code;
};

} // namespace

Attribution attributeWithStacks(const CodeSource& source, const SampleChoice& chosen)
{
    return SampleAttributor(source, chosen).run();
}

} // namespace asmheat
