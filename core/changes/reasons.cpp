#include "core/changes/reasons.h"

#include <QRegularExpression>

#include <cmath>

using namespace Qt::StringLiterals;

namespace asmheat {

namespace {

/// The share of the samples that may hide a method: code that is not printed, not named or without comments.
double shareOfUnknownCode(const CallTree& tree)
{
    double heat = 0;
    for (const CallTree::Node& node : tree.nodes) {
        using enum CodeKind;
        const bool lacksFrames = node.kind == Method && !tree.isMeasured &&
                                 (!node.hottest || node.hottest->profiled->inlining.stacks.empty());
        if (lacksFrames || node.kind == Unprinted || node.kind == OtherCompiled || node.kind == Interpreter ||
            node.kind == Unlisted || node.kind == CutStack)
            heat += node.self;
    }
    return heat / tree.whole;
}

/// An anonymous class gets another number when one above it is added or deleted.
QString withoutClassNumbers(QString key)
{
    static const QRegularExpression number(uR"((?<=\$)\d+(?=.*::))"_s);
    return key.remove(number);
}

std::set<QString> sampledMethodsOf(const CallTree& tree)
{
    std::set<QString> keys;
    for (const CallTree::Node& node : tree.nodes) {
        if (node.total > 0)
            keys.insert(withoutClassNumbers(keyOfMethod(node.method)));
    }
    return keys;
}

/// An inlined method may leave no comment in the code, but it leaves its call in the compile record.
bool isKnownNotToRun(const QString& key, const CallTree& tree)
{
    // Colder code may be that of the warm-up, or of JMH.
    constexpr double leastShare = 0.01;
    const auto namesIt = [&key](const auto& site) {
        return std::ranges::any_of(site.second.calls,
                                   [&key](const CallDecision& call) { return keyOfMethod(call.callee) == key; });
    };
    return std::ranges::all_of(tree.nodesOfCode | std::views::keys,
                               [&](const ProfiledCode* profiled) {
                                   const Compilation& compilation = profiled->code.compilation;
                                   if (valueOf(compilation.heat.sum(compilation.all())) < leastShare * tree.whole)
                                       return true;
                                   return profiled->record
                                              ? std::ranges::none_of(profiled->record->sites, namesIt)
                                              : !compilation.origin.compileId && !compilation.origin.version;
                               }) &&
           !tree.nodesOfCode.empty();
}

int vectorBitsOf(const CallTree& tree, int node)
{
    int bits = 0;
    for (const auto& [profiled, nodes] : tree.nodesOfCode) {
        for (const int index : indicesOf(nodes)) {
            if (nodes[index] == node && profiled->blames.heatOn(index) > 0)
                bits = std::max(bits, profiled->code.isa->semanticsOf(profiled->code.operations[index]).vectorBits);
        }
    }
    return bits;
}

const HotLoop* hottestOwnLoop(const ForkRef& fork)
{
    const std::vector<HotLoop>& loops = profileOf(fork).loops;
    return loops.empty() ? nullptr : &*std::ranges::max_element(loops, {}, &HotLoop::ownHeat);
}

bool areOfOneProgram(const Changes& changes)
{
    const Log& left = *changes.forks.left.log;
    const Log& right = *changes.forks.right.log;
    return &left != &right && !left.sources.empty() && changes.editedSources.isEmpty() && left.recipe == right.recipe &&
           std::ranges::is_permutation(left.sources, right.sources, {}, &KeptSource::path, &KeptSource::path);
}

class ReasonPicker
{
public:
    ReasonPicker(const Changes& changes, const Verdict& verdict, std::optional<bool> isSameShape)
        : m_changes(changes)
        , m_times(changes.times)
        , m_verdict(verdict)
        , m_isSameShape(isSameShape == true)
        , m_isNoise(verdict.ratio && !verdict.ratio->differs())
        , m_hasDirection(m_times.isOfTime && !m_isNoise)
    {
    }

    std::vector<ChangeReason> run() &&
    {
        constexpr double largeChange = 25;
        const bool isUnsteady = m_isNoise && 100 * (m_verdict.ratio->factor() - 1) >= largeChange;
        if (m_isNoise)
            m_reasons.emplace_back(WithinNoise{isUnsteady});
        else if (m_hasDirection && m_verdict.setup.empty() && areOfOneProgram(m_changes))
            m_reasons.emplace_back(NothingEdited());
        const int before = countOf(m_reasons);
        const auto isUntold = [&] { return countOf(m_reasons) == before; };
        if (!m_isSameShape)
            addCodeChanges();
        if (m_hasDirection && m_told < std::abs(m_times.change()) / 2)
            addFinding(isUntold());
        if (isUntold() && !m_hasDirection && !isUnsteady && !m_isSameShape && !m_changes.calls.empty() &&
            isUsersCall(m_changes.calls.front()))
            m_reasons.emplace_back(m_changes.calls.front());
        if (m_hasDirection && (isUntold() || std::holds_alternative<MethodsOfOneSide>(m_reasons.back())))
            addPart();
        if (m_isSameShape)
            m_reasons.emplace_back(SameCode{!isUntold()});
        return std::move(m_reasons);
    }

private:
    /// Whether an amount is at least that share of the difference, and goes the same way.
    bool accountsFor(double change, double share) const
    {
        constexpr double leastShareOfWhole = 0.05;
        return m_hasDirection
                   ? change / m_times.change() >= share
                   : std::abs(change) >= leastShareOfWhole * std::max(m_times.whole.left, m_times.whole.right);
    }

    bool isUsersCall(const CallChange& call) const
    {
        const CallTree& tree = callTreeOf(m_changes.forks.right);
        const auto parent = call.node.right ? tree.nodes[*call.node.right].parent : std::nullopt;
        return call.node.right && (tree.nodes[*call.node.right].isUsers || (parent && tree.nodes[*parent].isUsers));
    }

    /// A method that the user's code does not call itself says nothing about an edit.
    bool isWithinPlatform(const TimeChange& part, LeftOrRight which) const
    {
        if (part.part != TimeChange::Part::PlatformCall || !part.node[which])
            return false;
        const CallTree& tree = callTreeOf(m_changes.forks[which]);
        const CallTree::Node& node = tree.nodes[*part.node[which]];
        const auto isUsers = [&tree](std::optional<int> caller) { return caller && tree.nodes[*caller].isUsers; };
        return !isUsers(node.parent) && std::ranges::none_of(node.callSites, [&](const InstructionRef& site) {
            return isUsers(tree.nodeAt(site));
        });
    }

    void addCodeChanges()
    {
        if (addIntrinsic() || addLoop(LoopChange::Aspect::VectorWidth))
            return;
        for (const LeftOrRight which : leftAndRight)
            addMethodsOf(which);
        if (m_told == 0 && m_hasDirection && !addBarrier())
            addLoop(LoopChange::Aspect::Stores);
    }

    void addMethodsOf(LeftOrRight which)
    {
        constexpr double leastShare = 0.05;
        constexpr int mostMethods = 3;
        const CallTree& other = callTreeOf(m_changes.forks[opposite(which)]);

        const std::set<QString> sampled = sampledMethodsOf(other);
        const QString& benchmark = m_changes.forks[which].benchmark().name;
        MethodsOfOneSide found{.which = which, .isProven = true};
        for (const TimeChange& part : m_times.parts) {
            const QString key = keyOfMethod(part.method);
            // Two benchmarks differ in their names, which explains nothing.
            const bool isBenchmark =
                part.method.simpleName() == benchmark.section(u'.', -1) && part.part == TimeChange::Part::OwnCode;
            if (key.isEmpty() || isBenchmark || isWithinPlatform(part, which) || !part.node[which] ||
                sampled.contains(withoutClassNumbers(key)) || !part.exceedsNoise ||
                !accountsFor(part.change(), leastShare) || countOf(found.parts) == mostMethods ||
                shareOfUnknownCode(other) * m_times.whole[opposite(which)] > part.amount[which] / 2)
                continue;
            found.parts.push_back(part);
            found.isProven = found.isProven && isKnownNotToRun(key, other);
            m_told += part.amount[which];
        }
        if (!found.parts.empty())
            m_reasons.emplace_back(std::move(found));
    }

    bool addIntrinsic()
    {
        constexpr double leastPercent = 30;
        for (const CallChange& call : m_changes.calls) {
            const LeftOrRight which =
                call.outcome.left == CallDecision::Outcome::Intrinsic ? LeftOrRight::Left : LeftOrRight::Right;
            const CallTree& tree = callTreeOf(m_changes.forks[which]);
            const int node = call.node[which].value_or(0);
            if (call.outcome[which] != CallDecision::Outcome::Intrinsic ||
                100 * tree.nodes[node].total < leastPercent * tree.whole)
                continue;
            const auto trend = which == LeftOrRight::Right ? FindingChange::Trend::Went : FindingChange::Trend::Came;
            const auto replaced = std::ranges::find(m_changes.findings, trend, &FindingChange::trend);
            const bool replaces =
                replaced != m_changes.findings.end() && replaced->finding[opposite(which)]->percent >= leastPercent;
            m_reasons.emplace_back(IntrinsicOfOneSide{which, tree.nodes[node].method, vectorBitsOf(tree, node),
                                                      replaces ? replaced->finding[opposite(which)] : nullptr});
            m_told = std::abs(m_times.change());
            return true;
        }
        return false;
    }

    /// Samples understate a barrier, since it also keeps the JIT from unrolling a loop and hoisting its checks.
    bool addBarrier()
    {
        constexpr double leastPercent = 10;
        const LeftOrRight slower = m_times.change() > 0 ? LeftOrRight::Right : LeftOrRight::Left;
        const std::vector<IdiomShift>& shifts = m_verdict.code.idioms;
        const auto barrier = std::ranges::find(shifts, Idiom::GcBarrier, &IdiomShift::idiom);
        if (barrier == shifts.end() || barrier->percent[slower] < leastPercent ||
            barrier->percent[opposite(slower)] > 0)
            return false;
        const auto cards = std::ranges::find(shifts, Idiom::CardMark, &IdiomShift::idiom);
        m_reasons.emplace_back(BarrierOfOneSide{slower, barrier->percent[slower],
                                                cards != shifts.end() && cards->percent[opposite(slower)] > 0});
        m_told = barrier->percent[slower] / 100 * m_times.whole[slower];
        return true;
    }

    bool addLoop(LoopChange::Aspect aspect)
    {
        constexpr double leastShareOfSide = 0.3;
        const Sides<const HotLoop*> loops{hottestOwnLoop(m_changes.forks.left), hottestOwnLoop(m_changes.forks.right)};
        const auto leads = [&](LeftOrRight which) {
            return loops[which] && loops[which]->ownHeat >= leastShareOfSide * callTreeOf(m_changes.forks[which]).whole;
        };
        if (!m_verdict.code.hottestLoops || !std::ranges::all_of(leftAndRight, leads) ||
            !shows(aspect, *loops.left, *loops.right))
            return false;
        m_reasons.emplace_back(LoopChange{aspect, loops});
        if (aspect == LoopChange::Aspect::VectorWidth)
            m_told = std::abs(m_times.change());
        return true;
    }

    bool shows(LoopChange::Aspect aspect, const HotLoop& left, const HotLoop& right) const
    {
        constexpr int leastFactor = 2;
        constexpr int fewestStores = 4;
        const LoopFacts& slower = m_times.change() > 0 ? right.facts : left.facts;
        const LoopFacts& faster = m_times.change() > 0 ? left.facts : right.facts;
        switch (aspect) {
        case LoopChange::Aspect::VectorWidth:
            // What is not printed may hold vectors.
            return slower.vectorBits != faster.vectorBits &&
                   (slower.vectorBits < faster.vectorBits ? slower : faster).isPrintedWhole;
        case LoopChange::Aspect::Stores:
            // A loop that is unrolled further has more of everything.
            return slower.stores >= std::max(fewestStores, leastFactor * faster.stores) && faster.isPrintedWhole &&
                   (slower.step && faster.step ? slower.step == faster.step
                                               : 2 * slower.branches < 3 * faster.branches);
        case LoopChange::Aspect::SameJava:
            return m_changes.editedSources.isEmpty() && left.java().line && left.java().line->line &&
                   left.java().line == right.java().line;
        }
        Q_UNREACHABLE_RETURN(false);
    }

    void addFinding(bool isFirst)
    {
        constexpr double leastShare = 0.25;
        for (const FindingChange& change : m_changes.findings) {
            if (change.trend >= FindingChange::Trend::Stays ||
                !accountsFor(change.amount.right - change.amount.left, leastShare))
                continue;
            // The data decides these, so it is news that the code did not change.
            const auto& evidence = change.finding[change.heavier()]->evidence;
            if (isFirst && !m_isSameShape &&
                (std::holds_alternative<MispredictedBranch>(evidence) || std::holds_alternative<MemoryWait>(evidence)))
                addLoop(LoopChange::Aspect::SameJava);
            m_reasons.emplace_back(change);
            return;
        }
    }

    void addPart()
    {
        constexpr double leastShare = 0.2;
        for (const TimeChange& part : m_times.parts) {
            if (isWithinPlatform(part, LeftOrRight::Left) || isWithinPlatform(part, LeftOrRight::Right) ||
                mayOnlyHaveMoved(part, m_times) || (m_isSameShape && part.part != TimeChange::Part::OutsideJava))
                continue;
            if (part.part != TimeChange::Part::Rest && part.node.left && part.node.right && part.exceedsNoise &&
                accountsFor(part.change(), leastShare)) {
                m_reasons.emplace_back(part);
                return;
            }
        }
    }

    const Changes& m_changes;
    const TimeChanges& m_times;
    const Verdict& m_verdict;
    bool m_isSameShape;
    bool m_isNoise;
    bool m_hasDirection;
    std::vector<ChangeReason> m_reasons;
    /// How much of the difference the reasons so far account for.
    double m_told = 0;
};

} // namespace

std::vector<ChangeReason> reasonsFor(const Changes& changes, const Verdict& verdict, std::optional<bool> isSameShape)
{
    return ReasonPicker(changes, verdict, isSameShape).run();
}

} // namespace asmheat
