#include "core/profile/call_tree.h"

#include "core/profile/call_links.h"
#include "core/profile/heat_scale.h"
#include "core/read/saved/compile_log.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// Deeper frames count for their ancestor at this depth.
constexpr int deepestInlining = 64;

/// Makes a tree for each compiled method. `linkCalls` then joins them.
class ForestBuilder
{
public:
    explicit ForestBuilder(ForkRef fork)
        : m_fork(std::move(fork))
    {
    }

    CallTree run() &&
    {
        for (const MethodShare& share : methodSharesOf(m_fork)) {
            if (!share.isCountedElsewhere)
                add(share);
        }
        double named = 0;
        for (const CallTree::Node& node : m_tree.nodes)
            named += node.self;
        const auto percentPerUnit = named > 0 ? HeatScale(m_fork).percent(1) : std::nullopt;
        // What is smaller is the rounding of the printed figures.
        if (const double rest = percentPerUnit ? 100 / *percentPerUnit - named : 0; rest > named / 1000)
            at(childOf({}, Kind::Unlisted)).self += rest;
        return std::move(m_tree);
    }

private:
    using Kind = CallTree::Kind;
    using Outcome = CallTree::Outcome;

    CallTree::Node& at(int node) { return m_tree.nodes[node]; }

    int childOf(std::optional<int> parent, Kind kind, const QString& name = {}, std::optional<Outcome> call = {})
    {
        const auto [found, isNew] =
            m_children.try_emplace({parent, kind, canonicalMethod(name), call}, countOf(m_tree.nodes));
        if (isNew)
            m_tree.nodes.push_back({kind, name, parent, call});
        return found->second;
    }

    void add(const MethodShare& share)
    {
        const bool hasCode =
            !share.regions.empty() && !m_fork.profile().regions[share.regions.front()].instructions.empty();
        // A pasted listing may not say whose it is.
        if (hasCode && (share.kind == CodeKind::Compiled || share.kind == CodeKind::Unnamed)) {
            addCompilation(share);
            return;
        }
        const int node = nodeWithoutFrames(share);
        at(node).self += share.heat;
        at(node).compiled = at(node).compiled ? at(node).compiled : &share;
        if (hasCode && !at(node).spot) {
            const ProfiledCode& profiled = codeOf(share);
            const MachineCode& code = profiled.code;
            at(node).spot = {&profiled,
                             code.hottestBetween(code.addressOf(0), code.addressOf(code.compilation.all().last()))};
        }
    }

    const ProfiledCode& codeOf(const MethodShare& share) const
    {
        std::vector<int> regions = share.regions;
        std::erase_if(regions, [this](int region) { return m_fork.profile().regions[region].instructions.empty(); });
        return profiledCodeOf(m_fork, *codeOfGroup(m_fork, regions));
    }

    int nodeWithoutFrames(const MethodShare& share)
    {
        const Origin& origin = share.origin;
        const QString& name = origin.stub.isEmpty() ? origin.method : origin.stub;
        switch (share.kind) {
        case CodeKind::Compiled: return name.isEmpty() ? childOf({}, Kind::OtherCompiled) : rootOf(name);
        case CodeKind::Interpreter: return childOf({}, Kind::Interpreter);
        case CodeKind::Stub: return childOf({}, Kind::Stub, name);
        case CodeKind::Logging: return childOf({}, Kind::Logging);
        case CodeKind::Unnamed: return childOf({}, Kind::Unlisted);
        default: break;
        }
        const int binary = childOf(childOf({}, Kind::OutsideJava), Kind::Binary, origin.source);
        return name.isEmpty() || name.contains("unknown"_L1) ? binary : childOf(binary, Kind::Symbol, name);
    }

    /// JMH's loop is folded away, so that the benchmark method is one root however it was compiled.
    int rootOf(const QString& method)
    {
        if (!isGeneratedByJmh(method))
            return childOf({}, Kind::Method, method);
        const QString guessed = benchmarkMethodOf(method);
        const auto known = m_benchmarkMethods.find(simpleNameOf(guessed));
        return childOf({}, Kind::Method, known == m_benchmarkMethods.end() ? guessed : known->second);
    }

    /// Overloads that call each other are one method to the reader.
    static bool isPartOfCaller(const Inlining::Node& node, const Inlining::Node& caller, const CallTree::Node& inTree)
    {
        return node.depth > deepestInlining || node.method == caller.method || inTree.kind == Kind::Harness ||
               isHiddenFrame(node.method.toStdString());
    }

    /// For each of the `Inlining`'s nodes.
    std::vector<int> nodesFor(const ProfiledCode& profiled, const QString& compiledMethod)
    {
        const auto& inlined = profiled.inlining.nodes;
        const auto isCalledByJmh = [&](const Inlining::Node& node) {
            return node.parent && isGeneratedByJmh(inlined[*node.parent].method) && !isGeneratedByJmh(node.method);
        };
        for (const Inlining::Node& node : inlined) {
            if (isCalledByJmh(node) && !isOfPlatform(node.method))
                m_benchmarkMethods.try_emplace(simpleNameOf(node.method), node.method);
        }
        std::vector<int> nodes;
        for (const Inlining::Node& node : inlined) {
            const bool isCompiledOne =
                compiledMethod.isEmpty() || canonicalMethod(node.method) == canonicalMethod(compiledMethod);
            if (isCalledByJmh(node))
                nodes.push_back(isOfPlatform(node.method) ? childOf({}, Kind::Harness) : rootOf(node.method));
            else if (isGeneratedByJmh(node.method) || (!node.parent && isCompiledOne))
                nodes.push_back(rootOf(node.method));
            else if (node.parent && isPartOfCaller(node, inlined[*node.parent], at(nodes[*node.parent])))
                nodes.push_back(nodes[*node.parent]);
            else // Without a parent, a region's margin has cut off its outer frames.
                nodes.push_back(childOf(node.parent ? nodes[*node.parent] : rootOf(compiledMethod), Kind::Method,
                                        node.method, Outcome::Inlined));
        }
        return nodes;
    }

    /// Notes where each frame of the stack is called from, and gives the node of the instructions that it covers.
    int noteStack(const ProfiledCode& profiled, const Inlining::Stack& stack, const std::vector<int>& nodes)
    {
        const std::span<const Frame> frames = stack.frames;
        std::optional<int> inlined = stack.node;
        for (int depth = 1; depth < countOf(frames) && inlined; ++depth) {
            const int own = nodes[*std::exchange(inlined, profiled.inlining.nodes[*inlined].parent)];
            if (inlined && nodes[*inlined] == own)
                continue;
            CallTree::Node& node = at(own);
            if (const auto line = node.call ? visibleLineIn(frames.subspan(depth)) : std::nullopt)
                node.lines.insert(*line);
            if (const SiteRecord* site =
                    node.call && !node.decision ? profiled.siteOf(frames.subspan(depth)) : nullptr) {
                const auto found = std::ranges::find(site->calls, canonicalMethod(node.name), &CallDecision::callee);
                node.decision = found != site->calls.end() && found->outcome == Outcome::Inlined ? &*found : nullptr;
            }
        }
        const SiteRecord* site = profiled.siteOf(frames);
        const bool callsJava = !javaCalleeOf({&profiled, stack.instruction}).isEmpty();
        if (site == nullptr || callsJava || site->calls.size() != 1 ||
            site->calls.front().outcome != Outcome::Intrinsic || at(nodes[stack.node]).kind != Kind::Method ||
            isGeneratedByJmh(unescaped(frames.front().method)))
            return nodes[stack.node];
        const int intrinsic = childOf(nodes[stack.node], Kind::Method, site->calls.front().callee, Outcome::Intrinsic);
        at(intrinsic).decision = &site->calls.front();
        if (const auto line = visibleLineIn(frames))
            at(intrinsic).lines.insert(*line);
        return intrinsic;
    }

    static bool isHarnessWork(const Spot& spot)
    {
        const IdiomLabels& labels = spot.in->idioms.of(spot.instruction);
        const auto frames = spot.frames();
        return labels.has(Idiom::JmhLoop) || labels.has(Idiom::Blackhole) ||
               (labels.has(Idiom::SafepointPoll) && frames.size() == 1 &&
                isGeneratedByJmh(unescaped(frames.front().method)));
    }

    void addCompilation(const MethodShare& share)
    {
        const ProfiledCode& profiled = codeOf(share);
        const Inlining& inlining = profiled.inlining;
        const Compilation& compilation = profiled.code.compilation;
        const bool isNamed = share.kind == CodeKind::Compiled && !share.origin.method.isEmpty();
        const std::vector<int> nodes = nodesFor(profiled, isNamed ? share.origin.method : QString());
        std::vector<int> nodesOfStacks;
        nodesOfStacks.reserve(inlining.stacks.size());
        for (const Inlining::Stack& stack : inlining.stacks)
            nodesOfStacks.push_back(noteStack(profiled, stack, nodes));
        const QString name = share.origin.method == "<unknown>"_L1 ? QString() : share.origin.method;
        const int root = isNamed || nodes.empty() ? rootOf(name) : nodes.front();
        at(root).compiled = at(root).compiled ? at(root).compiled : &share;

        // A region's margins repeat some of its neighbours' heat, and JMH hides most of a hex dump's.
        const double lines = compilation.hidesHeat ? 0 : valueOf(compilation.heat.sum(compilation.all()));
        const double scale = lines > 0 ? std::min(1.0, share.heat / lines) : 0;
        std::vector<int>& nodeOfInstruction = m_tree.nodesOfCode[&profiled];
        for (const int index : compilation.all().indices()) {
            const Spot spot{&profiled, index};
            const auto stack = inlining.stackOf[index];
            const int own = stack ? nodesOfStacks[*stack] : root;
            CallTree::Node& node =
                at(nodeOfInstruction.emplace_back(isHarnessWork(spot) ? childOf({}, Kind::Harness) : own));
            node.self += spot.heat() * scale;
            ++node.instructions;
            if (node.kind == Kind::Method && node.call != Outcome::Intrinsic && inlining.isVagueAt(index))
                node.vague += spot.heat() * scale;
            if (!node.spot || spot.heat() > node.spot->heat())
                node.spot = spot;
        }
        // Each line is rounded, so a little of a whole method's heat can be missing.
        if (const double rest = share.heat - lines * scale; rest > 0) {
            const bool isWhole =
                !compilation.hidesHeat && m_fork.profile().regions[compilation.regions.back()].isRecovered;
            at(isWhole ? root : childOf(root, Kind::Unprinted)).self += rest;
        }
    }

    ForkRef m_fork;
    CallTree m_tree;
    std::map<std::tuple<std::optional<int>, Kind, QString, std::optional<Outcome>>, int> m_children;
    /// By simple name. The name of JMH's loop does not tell a nested or inherited method's class.
    std::map<QString, QString> m_benchmarkMethods;
};

} // namespace

std::optional<int> CallTree::nodeAt(const Spot& spot) const
{
    const auto found = nodesOfCode.find(spot.in);
    return found == nodesOfCode.end() ? std::nullopt : std::optional(found->second[spot.instruction]);
}

std::span<const int> CallTree::calleesOf(const Spot& call) const
{
    const auto found = callees.find(call);
    return found == callees.end() ? std::span<const int>() : found->second;
}

bool CallTree::isUnder(int node, int ancestor) const
{
    std::optional<int> at = node;
    while (at && at != ancestor)
        at = nodes[*at].parent;
    return at.has_value();
}

std::optional<JavaLine> CallTree::usersLineOf(const Spot& spot) const
{
    if (auto own = usersLineIn(spot.frames()))
        return own;
    std::optional<int> line;
    for (auto at = nodeAt(spot); at; at = nodes[*at].parent) {
        const Node& node = nodes[*at];
        if (node.kind == Kind::Method && !isOfPlatform(node.name))
            return JavaLine{node.name, line};
        line = node.lines.size() == 1 ? std::optional(*node.lines.begin()) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<int> CallTree::platformCallOf(const Spot& spot) const
{
    std::optional<int> outermost;
    for (auto at = nodeAt(spot); at && isOfPlatform(nodes[*at].name); at = nodes[*at].parent)
        outermost = nodes[*at].name.contains("$$Lambda"_L1) ? outermost : at;
    return outermost;
}

const CallTree& callTreeOf(const ForkRef& fork)
{
    return fork.log->analysis.of(&fork.profile(), [&fork] {
        CallTree tree = ForestBuilder(fork).run();
        linkCalls(tree);
        return tree;
    });
}

bool isUsersMethod(const CallTree::Node& node)
{
    return node.kind == CallTree::Kind::Method && !node.name.isEmpty() && !isOfPlatform(node.name);
}

} // namespace asmheat
