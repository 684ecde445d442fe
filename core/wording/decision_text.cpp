#include "core/wording/decision_text.h"

#include "core/profile/attribution/false_frames.h"
#include "core/read/saved/compile_log.h"
#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/names.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

/// A method is too big only if it is over the limit, so a default that it is not over is another platform's.
QString sizeSentence(const CallDecision& decision, const Setup& setup, const QString& flag, int limit,
                     QStringView forWhat)
{
    const auto match = QRegularExpression(uR"(.*-XX:%1=(\d+))"_s.arg(flag)).match(setup.vmOptions);
    limit = match.hasMatch() ? match.captured(1).toInt() : limit;
    const QString number = decision.bytes > limit ? u" of %1"_s.arg(limit) : QString();
    return u"It has %1 of bytecode, over the limit%2 %3 (-XX:%4)."_s.arg(counted(decision.bytes, u"byte"), number,
                                                                         forWhat, flag);
}

QString receiversText(const CallDecision& decision)
{
    QStringList types;
    for (const CallDecision::Receiver& receiver : decision.receivers) {
        types << shortType(receiver.type);
        if (decision.count >= receiver.count)
            types.back() += u" (%1%)"_s.arg(
                fixed(100.0 * static_cast<double>(receiver.count) / static_cast<double>(*decision.count), 0));
    }
    return types.isEmpty()
               ? QString()
               : u"For all callers of this code together, the JVM counted the receivers %1."_s.arg(listed(types));
}

QString decisionSentences(const CallDecision& decision, const Setup& setup)
{
    const QString reason = decision.outcome == CallDecision::Outcome::Inlined && !decision.reason.isEmpty()
                               ? u": "_s + decision.reason
                               : QString();
    return QStringList{u"%1 is %2%3."_s.arg(shortMethod(decision.callee),
                                            decision.outcome == CallDecision::Outcome::Intrinsic
                                                ? u"an intrinsic, which the JIT replaces by its own code"_s
                                                : outcomeText(decision.outcome, &decision),
                                            reason),
                       explainReason(decision, setup), receiversText(decision)}
        .join(u' ')
        .simplified();
}

} // namespace

QString outcomeText(CallDecision::Outcome outcome, const CallDecision* decision)
{
    if (outcome != CallDecision::Outcome::Called)
        return outcome == CallDecision::Outcome::Inlined ? u"inlined"_s : u"intrinsic"_s;

    const bool hasReason = decision != nullptr && decision->outcome == outcome && !decision->reason.isEmpty();
    return hasReason ? u"not inlined: "_s + decision->reason : u"not inlined"_s;
}

QString explainReason(const CallDecision& decision, const Setup& setup)
{
    using Entry = std::pair<QStringView, QStringView>;
    static constexpr std::array sentences{
        Entry(u"already compiled into a big",
              u"Its own machine code is over the limit for inlining (-XX:InlineSmallCode)."),
        Entry(u"already compiled into a medium",
              u"The call was not hot, and its own machine code is over a quarter of -XX:InlineSmallCode."),
        Entry(u"recursive inlining",
              u"A method is inlined into itself only a little way (-XX:MaxRecursiveInlineLevel)."),
        Entry(u"too deep", u"The chain of inlined calls had reached its limit (-XX:MaxInlineLevel)."),
        Entry(u"DesiredMethodLimit", u"The caller had already inlined as much bytecode as one compilation may."),
        Entry(u"NodeCountInliningCutoff", u"The caller had already grown as large as C2 lets it."),
        Entry(u"virtual call",
              u"No one or two types account for its receivers, so the JIT cannot tell which method runs."),
        Entry(u"no static binding", u"The JIT cannot tell from the types alone which method runs."),
        Entry(u"CompileCommand", u"A compiler command forbids it, such as the one that @CompilerControl makes."),
        Entry(u"CompilerOracle", u"A compiler command forbids it, such as the one that @CompilerControl makes."),
        Entry(u"by annotation", u"The JDK marks it as never to be inlined."),
        Entry(u"native method", u"It is written in another language."),
        Entry(u"never executed", u"It had not run when the caller was compiled."),
        Entry(u"MinInliningThreshold", u"It had seldom run when the caller was compiled."),
        Entry(u"low call site frequency", u"This call had seldom run when the caller was compiled."),
        Entry(u"unloaded signature", u"A class in its signature was not loaded when the caller was compiled."),
        Entry(u"not constant",
              u"The JIT sees through a method handle only if it is a constant, as in a static final field."),
        Entry(u"too much stack", u"It needs more stack slots than C1 inlines (-XX:C1InlineStackLimit).")};
    const QString& reason = decision.reason;
    if (decision.outcome != CallDecision::Outcome::Called)
        return {};
    if (reason == "hot method too big"_L1)
        return sizeSentence(decision, setup, u"FreqInlineSize"_s, 325, u"for a hot call");
    if (reason == "too big"_L1)
        return sizeSentence(decision, setup, u"MaxInlineSize"_s, 35, u"for a call that the JIT did not find hot");
    if (reason == "callee is too large"_L1) // The limit shrinks with each level of inlining.
        return u"It has %1 of bytecode, more than C1 inlines there (-XX:C1MaxInlineSize)."_s.arg(
            counted(decision.bytes, u"byte"));
    const auto* found =
        std::ranges::find_if(sentences, [&reason](const Entry& each) { return reason.contains(each.first); });
    return found == sentences.end() ? QString() : found->second.toString();
}

QStringList decisionsText(const ForkRef& fork, const InstructionRef& instruction)
{
    const auto frames = instruction.frames();
    const ProfiledCode& profiled = *instruction.profiled;
    if (frames.empty() || !profiled.record)
        return {};
    const Setup& setup = fork.benchmark().setup;
    QStringList lines;
    for (const CallDecision* decision : profiled.decisionsAt(instruction.index))
        lines << decisionSentences(*decision, setup);
    const SitePath path = pathOf(frames);
    const SiteRecord* site = profiled.siteAt(path);
    // The JIT may have turned the test round, so which way is the jump's cannot be said.
    if (site && site->branch && profiled.code.operations[instruction.index].control == Control::Branch)
        lines << u"While the JVM profiled it, this test went its rarer way %1% of %2."_s.arg(
            fixed(100 * site->branch->shareOfRarerWay(), 1),
            counted(std::llround(site->branch->taken + site->branch->notTaken), u"time"));
    if (const SiteRecord* caller = frames.size() > 1 ? profiled.siteAt(pathOf(frames.subspan(1))) : nullptr) {
        for (const CallDecision& call : caller->calls) {
            if (call.callee == frames.front().method)
                lines << decisionSentences(call, setup);
        }
    }
    if (const auto found = deoptimisationsOf(fork).find(path.back()); found != deoptimisationsOf(fork).end()) {
        for (const auto& [reason, count] : found->second)
            lines << u"Compiled code gave up at this bytecode %1 in this JVM's life: %2."_s.arg(counted(count, u"time"),
                                                                                                reason);
    }
    return lines;
}

QString eliminationsText(const CompileRecord& record)
{
    constexpr int mostListed = 6;
    QStringList all;
    for (const Elimination& each : record.eliminations)
        all << u"%1 in %2"_s.arg(each.type.isEmpty() ? u"a lock"_s : u"an allocation of "_s + shortType(each.type),
                                 briefMethod(each.path.back().method));
    all.removeDuplicates();
    if (all.size() > mostListed)
        all = all.first(mostListed - 1) << u"%1 more"_s.arg(all.size() - mostListed + 1);
    return all.isEmpty() ? QString() : u"The JIT removed %1."_s.arg(listed(all));
}

} // namespace asmheat
