#include "core/findings/rule_context.h"
#include "core/support/text.h"

#include <QRegularExpression>

// A call from the user's code into a library that is slow in many small ways, or in one well-known way:
//     35.4%  Depot.invoice (line 50) > String.format
//     13.0%      Formatter.parse

namespace asmheat {
namespace {

using CallCause = CostlyCall::Cause;

CallCause causeShownBy(const Method& method)
{
    static const QRegularExpression causes(
        // One group for each cause, in their order.
        uR"(^(?:(java\.util\.regex\.Pattern::(?:compile|<init>)))"
        uR"(|(java\.util\.Formatter::parse|java\.text\.MessageFormat::applyPattern))"
        uR"(|(java\.text\.(?:SimpleDate|Decimal)Format::<init>|java\.time\.format\.DateTimeFormatter::ofPattern))"
        uR"(|((?!java\.).*::values))"
        uR"(|(java\.util\..*::(?:grow|resize|rehash|transfer)|java\.lang\.AbstractStringBuilder::ensureCapacityNew\w+))"
        uR"(|(java\.util\.(?:\w+List|Vector|Arrays\$ArrayList)::(?:indexOf|indexOfRange|contains|node)))"
        uR"(|(java\.lang\.Class::(?:forName|get(?:Declared)?(?:Method|Field|Constructor)s?)))"
        uR"(|(java\.lang\.reflect\.(?:Method::invoke|Field::[gs]et(?:Int|Long|Double|Float|Boolean|Byte|Char|Short)?|Constructor::newInstance)))$)"_s);
    const QRegularExpressionMatch match = causes.match(method.name());
    return static_cast<CallCause>(match.hasMatch() ? match.lastCapturedIndex() : 0);
}

/// For each stack, the outermost method below the user's line that shows a cause.
std::vector<Method> suspectsIn(const RuleContext& context)
{
    const StackTable<StackEntry>& stacks = context.profile().attribution.stacks;
    QHash<Method, CallCause> causes;
    const auto causeOf = [&causes](const Method& method) {
        const auto known = causes.constFind(method);
        return known != causes.cend() ? *known : *causes.insert(method, causeShownBy(method));
    };
    std::vector<Method> suspects(stacks.size());
    for (const int stack : indicesOf(suspects)) {
        const Method& callee = context.usersCallIn(stack).callee;
        const StackEntry& entry = stacks.innermost(stack);
        const StackId outer = stacks.outer(stack);
        if (callee.isEmpty())
            continue;
        const Method inherited = outer ? suspects[*outer] : Method();
        // What reflection calls in the end is no cost of reflection.
        const bool leavesReflection =
            causeOf(inherited) == CallCause::Reflects && entry.method.isJava() &&
            !containsAny(entry.method.name(), {".reflect."_L1, "java.lang.invoke."_L1, "java.lang.Class::"_L1});
        if (!inherited.isEmpty())
            suspects[stack] = leavesReflection ? Method() : inherited;
        else if (const Method& own = outer ? entry.method : callee; causeOf(own) != CallCause::Unknown)
            // Only an enum's `values` is of the user's own package, and yet a library's call.
            suspects[stack] = causeOf(own) != CallCause::ClonesValues || entry.isUsers || !outer ? own : Method();
    }
    return suspects;
}

/// The samples below one method of a library, from all the user's lines.
struct CallTotals
{
    double percent = 0;
    bool hasCaller = false;
    /// In code that is not inlined into the user's.
    double outOfLine = 0;
    std::map<int, double> stacks;
    std::map<Method, double> bySuspect;

    std::map<const Finding*, double> byMechanism;
    std::map<const HotLoop*, double> byLoop;

    /// What is inlined as a few instructions only has the samples of the loop around it.
    bool isSubstantial() const
    {
        constexpr std::size_t fewestPlaces = 8;
        const auto isLibrarys = [this](const auto& each) {
            return each.first && each.second >= percent / 2 && each.first->java().line &&
                   each.first->java().line->method.isOfPlatform();
        };
        return outOfLine >= percent / 3 || stacks.size() >= fewestPlaces || std::ranges::any_of(byLoop, isLibrarys);
    }
};

template<typename Key>
std::vector<std::pair<Key, double>> heaviestFirst(const std::map<Key, double>& shares, double least)
{
    std::vector<std::pair<Key, double>> all(shares.begin(), shares.end());
    std::erase_if(all, [least](const auto& each) { return each.first == Key() || each.second < least; });
    std::ranges::stable_sort(all, std::greater(), [](const auto& each) { return each.second; });
    return all;
}

/// The methods of each stack, with its share. The one that the callee calls comes last.
std::vector<std::pair<std::vector<Method>, double>> pathsBelow(const RuleContext& context, const CallTotals& totals,
                                                               const Method& callee)
{
    const StackTable<StackEntry>& stacks = context.profile().attribution.stacks;
    std::vector<std::pair<std::vector<Method>, double>> paths;
    for (const auto& [stack, percent] : totals.stacks) {
        std::vector<Method>& path = paths.emplace_back(std::vector<Method>(), percent).first;
        for (StackId at = stack; at && context.usersCallIn(*at).callee == callee; at = stacks.outer(*at)) {
            const Method& method = stacks.innermost(*at).method;
            if (method.isJava() && method != callee && (path.empty() || path.back() != method))
                path.push_back(method);
        }
    }
    return paths;
}

/// Where the time below the callee divides, each with all that it calls.
std::vector<std::pair<Method, double>> partsOf(const RuleContext& context, const CallTotals& totals,
                                               const Method& callee)
{
    constexpr double nearlyAll = 0.8;
    constexpr double leastShareToName = 0.1;
    auto paths = pathsBelow(context, totals, callee);
    for (std::vector<std::pair<Method, double>> above;;) {
        std::map<Method, double> shares;
        for (const auto& [path, percent] : paths)
            shares[path.empty() ? Method() : path.back()] += percent;
        auto parts = heaviestFirst(shares, leastShareToName * totals.percent);
        parts.resize(std::min(countOf(parts), 2));
        if (parts.empty() || shares[Method()] >= totals.percent / 2)
            return above.empty() ? parts : above;
        if (parts.front().second < nearlyAll * totals.percent)
            return parts;
        above = {parts.front()};
        std::erase_if(paths,
                      [&](const auto& each) { return each.first.empty() || each.first.back() != above.front().first; });
        for (std::vector<Method>& path : paths | std::views::keys)
            path.pop_back();
    }
}

const HotLoop* loopOf(const RuleContext& context, const InstructionRef& instruction)
{
    const auto found = std::ranges::find_if(context.loops(), [&instruction](const HotLoop* loop) {
        return loop->profiled == instruction.profiled && loop->index == instruction.innermostLoop();
    });
    return found == context.loops().end() ? nullptr : *found;
}

bool isSmallScalarLoop(const HotLoop& loop)
{
    constexpr int mostPerElement = 10;
    return loop.facts.vectorBits == 0 && loop.facts.calls == 0 &&
           loop.facts.instructions <= mostPerElement * loop.facts.elements.value_or(0);
}

bool runs(const RuleContext& context, const AttributedSample& sample)
{
    return context.innermostOf(sample).state == ThreadState::Running;
}

std::map<Method, CallTotals> totalsOfCalls(const RuleContext& context, const Findings& mechanisms)
{
    const Attribution& attribution = context.profile().attribution;
    std::vector<const Finding*> mechanismOf(attribution.samples.size());
    for (const Finding& finding : mechanisms) {
        for (const int index : finding.samples)
            mechanismOf[index] = &finding;
    }
    const std::vector<Method> suspects = suspectsIn(context);
    std::map<Method, CallTotals> calls;
    for (const auto [sample, mechanism] : std::views::zip(attribution.samples, mechanismOf)) {
        const UsersCall& call = context.usersCallIn(sample.stack);
        if (call.callee.isEmpty() ||
            containsAny(call.callee.name(), {"org.openjdk.jmh.infra."_L1, "jdk.incubator.vector."_L1}) ||
            !runs(context, sample))
            continue;
        const double percent = context.percent(sample.weight);
        CallTotals& totals = calls[call.callee];
        totals.percent += percent;
        const StackId compiled =
            attribution.stacks.find(sample.stack, [](const StackEntry& entry) { return entry.tier.has_value(); });
        totals.outOfLine += compiled && attribution.stacks.innermost(*compiled).isUsers ? 0 : percent;
        totals.stacks[sample.stack] += percent;
        totals.hasCaller = totals.hasCaller || !call.line.method.isEmpty();
        totals.bySuspect[suspects[sample.stack]] += percent;
        totals.byMechanism[mechanism] += percent;
        totals.byLoop[sample.instruction ? loopOf(context, *sample.instruction) : nullptr] += percent;
    }
    return calls;
}

} // namespace

Findings CostlyCall::findIn(const RuleContext& context, const Findings& mechanisms)
{
    constexpr double leastPercent = 15;
    constexpr double leastPercentWithCause = 5;
    constexpr double leastShareOfCause = 0.2;

    Findings findings;
    for (const auto& [callee, totals] : totalsOfCalls(context, mechanisms)) {
        CostlyCall found{.callee = callee,
                         .mostlyIn = heaviestFirst(totals.bySuspect, leastShareOfCause * totals.percent)};
        if (!found.mostlyIn.empty() && totals.percent >= leastPercentWithCause) {
            found.mostlyIn.resize(1);
            found.cause = causeShownBy(found.mostlyIn.front().first);
        } else if (totals.percent >= leastPercent && totals.hasCaller && totals.isSubstantial() &&
                   heaviestFirst(totals.byMechanism, totals.percent / 2).empty()) {
            found.mostlyIn = partsOf(context, totals, callee);
        } else {
            continue;
        }
        if (const auto loops = heaviestFirst(totals.byLoop, totals.percent / 2);
            !loops.empty() && isSmallScalarLoop(*loops.front().first))
            found.scalarLoop = loops.front().first;
        findings.push_back(madeCertain(context.findingAt(found, {}, [&](const AttributedSample& sample) {
            return context.usersCallIn(sample.stack).callee == found.callee && runs(context, sample);
        })));
    }
    return findings;
}

} // namespace asmheat
