#include "core/wording/call_text.h"

#include "core/profile/source_places.h"
#include "core/support/text.h"
#include "core/wording/decision_text.h"
#include "core/wording/names.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

QString callersText(const CallTree& tree, const CallTree::Node& node)
{
    constexpr int mostCallers = 3;
    QStringList callers;
    for (const InstructionRef& site : node.callSites) {
        if (const auto caller = tree.nodeAt(site); caller && &tree.nodes[*caller] != &node)
            callers << nodeTitle(tree.nodes[*caller]);
    }
    callers.removeDuplicates();
    if (callers.size() > mostCallers)
        callers = callers.first(mostCallers - 1) << u"%1 others"_s.arg(callers.size() - mostCallers + 1);
    return callers.isEmpty() ? QString() : u"by "_s + listed(callers);
}

} // namespace

QString lineText(const Log& log, const JavaLine& line)
{
    return line.line ? sourceFileNameOf(log, line.method) + u':' + QString::number(*line.line)
                     : briefMethod(line.method);
}

QString shortType(const QString& type)
{
    static const QRegularExpression packageOrAddress(uR"([./+]0x\w+|^.*\.(?!0x))"_s);
    return QString(type).remove(packageOrAddress);
}

QString waitText(ThreadState state)
{
    // In the order of `ThreadState`.
    static constexpr auto words =
        std::to_array<QStringView>({u"running", u"sleeping", u"parked", u"waiting to be notified",
                                    u"blocked on a monitor", u"in I/O", u"stopped by the JVM", u"waiting"});
    return words.at(std::to_underlying(state)).toString();
}

QString nodeTitle(const CallTree::Node& node)
{
    static const QRegularExpression addressOfClass(uR"(/0x\w+)"_s);
    using enum CodeKind;
    switch (node.kind) {
    case Method: return node.method.isEmpty() ? u"Unnamed code"_s : shortMethod(node.method).remove(addressOfClass);
    case Harness: return u"JMH's measuring loop"_s;
    case Unprinted: return u"code that is not printed"_s;
    case OtherCompiled: return u"Other compiled methods"_s;
    case Interpreter: return u"The interpreter"_s;
    case Stub:
        return node.method.isEmpty() ? u"Other stubs"_s
                                     : regionTitle({.method = node.method}).remove("StubRoutines::"_L1);
    case OutsideJava: return u"Outside Java"_s;
    case Binary: return node.tier == Tier::Kernel ? u"The kernel"_s : node.method.name();
    case Symbol: return node.method.printed();
    case Waiting: return waitText(node.state);
    case CutStack: return u"Stacks that were cut short"_s;
    case Profiler: return u"The profiler's overhead"_s;
    case Unlisted: return u"Not named in the log"_s;
    }
    Q_UNREACHABLE_RETURN({});
}

QString nodeHelp(const CallTree::Node& node)
{
    if (node.kind == CodeKind::Profiler)
        return u"What runs only because the JVM is profiled, such as the printing of its assembly."_s;
    if (node.kind == CodeKind::CutStack)
        return u"The profiler could not follow these up to the benchmark method. Flight Recorder keeps 64 frames unless it is given a larger stackdepth."_s;
    if (node.kind == CodeKind::Symbol && !node.method.binary().isEmpty())
        return u"%1 in %2"_s.arg(node.method.name(), node.method.binary());
    if (node.kind == CodeKind::Unprinted)
        return u"JMH counts these samples for this compilation, and prints no instructions for them."_s;
    return node.method.printed();
}

QString calledAtText(const Log& log, const CallTree& tree, const CallTree::Node& node)
{
    constexpr int mostLines = 4;
    if (!node.parent)
        return callersText(tree, node);
    QStringList lines;
    for (const int line : node.lines | std::views::take(mostLines))
        lines << (lines.isEmpty() ? lineText(log, {tree.nodes[*node.parent].method, line}) : QString::number(line));
    return lines.join(u", "_s) + (countOf(node.lines) > mostLines ? u", …"_s : QString());
}

QString jitText(const CallTree::Node& node)
{
    if (node.kind != CodeKind::Method)
        return node.kind == CodeKind::Stub ? u"stub"_s : QString();
    if (node.tier == Tier::Interpreter && node.call != CallDecision::Outcome::Inlined)
        return u"interpreted"_s;
    if (node.tier == Tier::NativeWrapper && node.call != CallDecision::Outcome::Inlined)
        return u"native"_s;
    if (node.call)
        return outcomeText(*node.call, node.decision);
    return tierBadge(node.tier.value_or(Tier::Unknown));
}

QStringList treeCaveats(const CallTree& tree)
{
    const auto all = tree.nodesOfCode | std::views::keys;
    QStringList caveats;
    if (tree.whole <= 0)
        caveats
            << u"The log has no samples, so the methods are weighed by their instructions. asmheat record gives their time."_s;
    if (all.empty() || tree.isMeasured)
        return caveats;
    if (std::ranges::all_of(all, [](const ProfiledCode* each) { return each->inlining.stacks.empty(); }))
        caveats
            << u"The code has none of HotSpot's comments, so inlined methods, calls and lines are unknown. JMH's whole "
               "output has them, and so has a recording by asmheat record."_s;
    else if (std::ranges::none_of(all, [](const ProfiledCode* each) { return each->record != nullptr; }))
        caveats << u"The JIT's reasons are in HotSpot's own log. asmheat record keeps it, and so does the profiler's "
                   "option saveLog=true."_s;
    return caveats;
}

QString javaLoopTitle(const Log& log, const JavaLoop& loop)
{
    if (loop.role == LoopRole::Measuring)
        return u"JMH's measuring loop"_s;
    if (!loop.line)
        return {};
    if (!loop.steersThere)
        return u"loop near "_s + lineText(log, *loop.line);
    return (loop.line->line ? u"loop at "_s : u"loop in "_s) + lineText(log, *loop.line);
}

QString vectorWidthText(int bits)
{
    if (bits == scalableBits)
        return u"scalable vectors"_s;
    return bits == 0 ? u"scalar"_s : u"%1-bit vectors"_s.arg(bits);
}

QString hotLoopText(const HotLoop& loop)
{
    // In the order of `LoopRole`.
    static constexpr std::array<QStringView, 6> roles{u"", u"pre-loop", u"main loop", u"post-loop", u"outer loop", u""};
    const LoopFacts& facts = loop.facts;
    QString width = vectorWidthText(facts.vectorBits);
    // What is not printed may hold vectors.
    if (!facts.isPrintedWhole && facts.vectorBits == 0)
        width.clear();
    return dotted({roles.at(std::to_underlying(loop.java().role)).toString(), width,
                   facts.elements ? counted(*facts.elements, u"element") + u" per pass"_s : QString(),
                   loop.checks > 0 ? counted(loop.checks, u"check") : QString(),
                   loop.calls > 0 ? counted(loop.calls, u"call") : QString(),
                   counted(facts.instructions, u"instruction") + (facts.isPrintedWhole ? QString() : u" printed"_s)});
}

} // namespace asmheat
