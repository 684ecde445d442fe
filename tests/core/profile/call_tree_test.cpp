#include "core/findings/finding.h"
#include "core/output/fact_page_text.h"
#include "core/pages/overview.h"
#include "core/profile/profile.h"
#include "core/read/jmh/comments.h"
#include "core/read/jmh/origin.h"
#include "core/read/saved/compile_log.h"
#include "core/wording/decision_text.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace Qt::StringLiterals;

namespace asmheat::test {

namespace {

class CallTreeTest : public QObject
{
    Q_OBJECT

    static QStringList calling(const QString& caller, const QString& callee, const QString& heat = u"5|"_s)
    {
        return {heat + u"inc %eax ; - org.example.A::%1@0 (line 2)"_s.arg(caller),
                u"call 0x7f0000000010 ;*invokestatic %2\n ; - org.example.A::%1@1 (line 3)\n ; {static_call}"_s.arg(
                    caller, callee),
                heat + u"jmp @0"_s};
    }

    static QByteArray leaf(int rank)
    {
        return methodText("org.example.A::leaf",
                          {u"nop"_s, u"inc %eax"_s, u"60|ret ; - org.example.A::leaf@0 (line 9)"_s}, rank);
    }

    static const CallTree::Node& nodeNamed(const CallTree& tree, const QString& name)
    {
        return *std::ranges::find(tree.nodes, Method(name), &CallTree::Node::method);
    }

    static Blame blameAt(const QStringList& lines, int sampled)
    {
        return listingOf(lines)->profiled().blames.all().at(sampled);
    }

private Q_SLOTS:
    void everyTreeAddsUp()
    {
        for (const auto names = everyLog(); const QString& name : names) {
            for (const ForkRef& fork : forksOf(fixture(name)) | std::views::take(2)) {
                const CallTree& tree = callTreeOf(fork);
                double own = 0;
                for (const CallTree::Node& node : tree.nodes) {
                    own += node.self;
                    QVERIFY2(node.self >= 0 && (!node.parent || node.total <= tree.nodes[*node.parent].total + 1e-9),
                             qPrintable(name));
                }
                QVERIFY2(std::abs(own - tree.whole) <= 1e-6 * own, qPrintable(name));
            }
        }
    }

    void aCalleeHangsUnderItsOnlyHotCaller()
    {
        const LogPtr log =
            parsed(runText({leaf(1) + methodText("org.example.A::run", calling(u"run"_s, u"leaf"_s), 2)}));
        const ForkRef fork = forkOf(log);
        const CallTree& tree = callTreeOf(fork);
        QCOMPARE(nodeNamed(tree, u"org.example.A::run"_s).total, 70);
        QCOMPARE(nodeNamed(tree, u"org.example.A::leaf"_s).call, CallDecision::Outcome::Called);
        QCOMPARE(nodeNamed(tree, u"org.example.A::leaf"_s).lines, std::set{3});
    }

    void aCalleeOfTwoCallersIsNeverSplit()
    {
        const LogPtr log = parsed(runText({leaf(1) + methodText("org.example.A::run", calling(u"run"_s, u"leaf"_s), 2) +
                                           methodText("org.example.A::walk", calling(u"walk"_s, u"leaf"_s), 3)}));
        QVERIFY(!nodeNamed(callTreeOf(forkOf(log)), u"org.example.A::leaf"_s).parent);
        QVERIFY(pageAsText(explanationOf(log, 0)).contains(u"by A.run and A.walk"_s));
    }

    void aCallWithoutSamplesMayStillBeTheCaller()
    {
        const QStringList unsampled = calling(u"walk"_s, u"leaf"_s, {}) + QStringList{u"9|ret"_s};
        const LogPtr log = parsed(runText({leaf(1) + methodText("org.example.A::run", calling(u"run"_s, u"leaf"_s), 2) +
                                           methodText("org.example.A::walk", unsampled, 3)}));
        QVERIFY(!nodeNamed(callTreeOf(forkOf(log)), u"org.example.A::leaf"_s).parent);
    }

    void codeThatIsNotPrintedMayBeTheCaller()
    {
        const auto hasCaller = [](const QByteArray& unprinted) {
            const QByteArray table = "....[Hottest Methods (after inlining)]......\n   9.00%  c2, level 4  " +
                                     unprinted + ", version 1, compile id 77\n..........\n 100.00%  <totals>\n\n";
            const LogPtr log =
                parsed(runText({leaf(1) + methodText("org.example.A::run", calling(u"run"_s, u"leaf"_s), 2) + table}));
            return nodeNamed(callTreeOf(forkOf(log)), u"org.example.A::leaf"_s).parent.has_value();
        };
        QVERIFY(!hasCaller("org.example.A::walk"));
        QVERIFY(hasCaller("java.util.HashMap::get"));
    }

    void methodsThatCallEachOtherKeepTheirSamples()
    {
        const LogPtr log = parsed(runText({methodText("org.example.A::odd", calling(u"odd"_s, u"even"_s), 1) +
                                           methodText("org.example.A::even", calling(u"even"_s, u"odd"_s), 2)}));
        QCOMPARE(nodeNamed(callTreeOf(forkOf(log)), u"org.example.A::odd"_s).total, 20);
    }

    void aNameIsOneMethodInEverySpelling()
    {
        QCOMPARE(Method(u"a.B::run[Falcon]"_s), Method(u"a.B::run"_s));
        QCOMPARE(Method(u"a.B$$Lambda$7+0x7f01::apply"_s), Method(u"a.B$$Lambda$7/0x7f01::apply"_s));
        QCOMPARE(Method(u"StubRoutines::jbyte_arraycopy"_s), Method(u"jbyte_arraycopy"_s));
        QCOMPARE(parseRegionHeader("[0x10:0x20] in a.B::run[Falcon]").tier, Tier::Falcon);
        QVERIFY(!Method(u"G1CMTask::drain"_s).isJava());
    }

    void aSampleIsBlamedOnWhatWasWaitedFor()
    {
        QCOMPARE(
            blameAt({u"mov (%rsi),%eax"_s, u"cmp (%rdi),%eax"_s, u"jne @4"_s, u"ret"_s, u"50|inc %ecx"_s}, 4).culprit,
            1);
        QCOMPARE(blameAt({u"xor %eax,%eax"_s, u"50|rep stos %al,%es:(%rdi)"_s, u"9|ret"_s}, 1).culprit, 1);
        QVERIFY(blameAt({u"cltd"_s, u"idiv %ecx"_s, u"50|ret"_s}, 2).isSure());
        QVERIFY(!blameAt({u"mov (%rsi),%eax"_s, u"50|ret"_s}, 1).isSure());
    }

    void aDivisionHasTheLineOfItsTest()
    {
        const ListingPtr listing =
            listingOf({u"test %r8,%r8"_s,
                       u"je @5 ;*ldiv\n ; - org.example.A::bucket@5 (line 28)\n ; - org.example.A::run@2 (line 23)"_s,
                       u"cqto"_s, u"idiv %r8"_s,
                       u"90|mov 0x18(%r13),%r8d ;*getfield counts\n ; - org.example.A::run@9 (line 23)"_s, u"ret"_s});
        QCOMPARE(findingsOf(listing->fork()).at(0).sites.at(0).java.line, 28);
    }

    void aDivisionWhoseTestHasNoCommentHasTheLineOfItsTrap()
    {
        const ListingPtr listing = listingOf(
            {u"test %r8,%r8"_s, u"je @6"_s, u"cqto"_s, u"idiv %r8"_s,
             u"90|mov 0x18(%r13),%r8d ;*getfield counts\n ; - org.example.A::run@9 (line 23)"_s, u"ret"_s,
             u"mov $0xffffff86,%esi"_s,
             u"call 0x7f0000000010 ;*ldiv\n ; - org.example.A::bucket@5 (line 28)\n ; - org.example.A::run@2 (line 23)"_s});
        QCOMPARE(findingsOf(listing->fork()).at(0).sites.at(0).java.line, 28);
    }

    void aLoneForeignCommentInALoopCountsForTheLoopsMethod()
    {
        const auto inLoop = [](const QString& instruction, const QString& bytecode) {
            return u"%1 ;*%2\n ; - org.example.A::expire@5 (line 63)\n ; - org.example.A::run@2 (line 25)"_s.arg(
                instruction, bytecode);
        };
        const ListingPtr listing = listingOf(
            {inLoop(u"inc %r11d"_s, u"iadd"_s), u"mov 0x10(%r8,%r11,8),%r9"_s, u"90|cmp %r10,%r9"_s,
             u"jge @7 ;*putfield tenant\n ; - a.Key::<init>@6 (line 10)\n ; - org.example.A::run@1 (line 23)"_s,
             inLoop(u"dec %ebx"_s, u"isub"_s), inLoop(u"test %eax,(%r9)"_s, u"goto"_s) + u"\n ; {poll}"_s,
             inLoop(u"jmp @0"_s, u"goto"_s), u"ret"_s});
        const QString text = pageAsText(explanationOf(listing->fork().log, 0)).simplified();
        QVERIFY2(text.contains(u"A.expire"_s) && !text.contains(u"Key"_s), qPrintable(text));
    }

    void aBarrierHasTheLineOfItsStoreAndNotTheOneAfterIt()
    {
        const ListingPtr listing = listingOf(
            {u"mov %r11d,0x24(%r9)"_s, u"xor %r9,%r8"_s, u"shr $0x14,%r8"_s, u"test %r8,%r8"_s, u"je @16"_s,
             u"shr $0x9,%r9"_s, u"movabs $0x7f1da9d02000,%rdi"_s, u"add %r9,%rdi"_s, u"cmpb $0x4,(%rdi)"_s, u"je @16"_s,
             u"lock addl $0x0,-0x40(%rsp)"_s, u"90|cmpb $0x0,(%rdi)"_s, u"je @16"_s, u"mov %r11,0x40(%r15)"_s,
             u"jmp @16"_s, u"call *%r10 ;*putfield window\n ; - org.example.A::run@9 (line 87)"_s,
             u"mov 0x24(%r8),%r10d ;*getfield window\n ; - org.example.A::run@13 (line 88)"_s, u"ret"_s});
        const Finding& finding = findingsOf(listing->fork()).at(0);
        QVERIFY(std::holds_alternative<GcBarrier>(finding.evidence));
        QCOMPARE(finding.sites.at(0).java.line, 87);
    }

    void aLibraryCallIsNamedAndGeneratedFramesAreNot()
    {
        const LogPtr log = parsed(runText({regionText(
            {u"inc %eax ; - java.lang.String::format@3 (line 40)\n ; - java.lang.String$$StringConcat/0x1234::concat@5\n ; - org.example.Bench$$Lambda$1/0x1234::apply@4\n ; - org.example.Bench::run@2 (line 23)"_s,
             u"90|ret ; - org.example.Bench::run@9 (line 24)"_s})}));
        const QString text = pageAsText(explanationOf(log, 0)).simplified();
        QVERIFY2(text.contains(u"90.00% 9.00 String.format Bench.java:23"_s) && !text.contains(u"$$"_s) &&
                     !text.contains(u"Lambda"_s),
                 qPrintable(text));
    }

    void aConstructorKeepsItsNameInASavedLog()
    {
        for (const auto* comments : {";*invokespecial &lt;init&gt; {reexecute=0}", ";*invokespecial &lt;init&gt;",
                                     ";*invokespecial &lt;init&gt;; - org.example.A::run@1"})
            QCOMPARE(unescaped(parseComments({.comments = comments}).bytecode), u"invokespecial <init>"_s);
    }

    void aTaskGivesEachCallItsDecision()
    {
        const CompileRecord record = parseTask(
            "<task compile_id='5'><klass id='1' name='org.example.A'/><method id='2' holder='1' name='run' "
            "bytes='30'/><parse "
            "method='2'>"
            "<bc code='184' bci='4'/><method id='3' holder='1' name='small' bytes='9'/><call method='3' count='900'/>"
            "<inline_success reason='inline (hot)'/><parse method='3'>"
            "<bc code='184' bci='1'/><method id='4' holder='1' name='large' bytes='400'/><call method='4' count='900'/>"
            "<inline_fail reason='hot method too big'/></parse>"
            "<bc code='153' bci='8'/><branch taken='30' not_taken='70'/></parse></task>");
        const Site call{Method(u"org.example.A::run"_s), 4};
        QCOMPARE(record.sites.at({call}).calls.at(0).outcome, CallDecision::Outcome::Inlined);
        QCOMPARE(
            record.sites.at({{Method(u"org.example.A::run"_s), 8}}).branch.value_or(BranchCounts()).shareOfRarerWay(),
            0.3);
        const CallDecision& large = record.sites.at({call, {Method(u"org.example.A::small"_s), 1}}).calls.at(0);
        QVERIFY(explainReason(large, {}).contains(u"400 bytes of bytecode, over the limit of 325"_s));
        QVERIFY(explainReason(large, {.vmOptions = u"-XX:FreqInlineSize=100"_s}).contains(u"limit of 100"_s));
    }

    void secondaryResultsAreShown()
    {
        QVERIFY(!fixture(u"group.log"_s)->benchmarks.front().secondaryResults.empty());
        const LogPtr log =
            parsed(runText({regionText({u"90|ret"_s})})
                       .replace("Secondary result", "Secondary result \"org.example.Bench.run:gc.alloc.rate.norm\":\n  "
                                                    "24.000 ±(99.9%) 0.001 B/op [Average]\n\nSecondary result"));
        QVERIFY(pageAsText(explanationOf(log, 0)).simplified().contains(u"gc.alloc.rate.norm 24.000 ± 0.001 B/op"_s));
    }
};

const bool isCallTreeTestRegistered = registerTest<CallTreeTest>();

} // namespace

} // namespace asmheat::test

#include "call_tree_test.moc"
