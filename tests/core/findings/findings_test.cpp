#include "core/code/flow/carried_chain.h"
#include "core/wording/caution_text.h"
#include "core/wording/finding_text.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace Qt::StringLiterals;

namespace asmheat::test {

namespace {

class FindingsTest : public QObject
{
    Q_OBJECT

    static QStringList cautionKindsOf(const LogPtr& log)
    {
        QStringList kinds;
        for (const Caution& caution : cautionsOf(forkOf(log)))
            kinds << describeCaution(forkOf(log), caution).kind;
        return kinds;
    }

    static void addLoop(const char* name, const QString& lines, const QString& kinds)
    {
        QTest::newRow(name) << lines.split(u"/"_s) << kinds.split(u' ', Qt::SkipEmptyParts);
    }

private Q_SLOTS:
    void aLoopGetsItsFindings_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QStringList>("kinds");
        const QString x86End = u"/inc %r9d/cmp %r8d,%r9d/jl @0/ret"_s;
        const QString armEnd = u"/add w9, w9, #0x1/cmp w9, w8/b.lt @0/ret"_s;
        addLoop("x86 division", u"mov 0x10(%rsi,%r9,4),%eax/cltd/idiv %ecx/90|add %edx,%ebx"_s + x86End, u"division"_s);
        addLoop("AArch64 division", u"ldr w1, [x2, w9, sxtw #2]/sdiv w3, w1, w4/90|add w5, w5, w3"_s + armEnd,
                u"division"_s);
        addLoop("a square root", u"vsqrtsd 0x10(%rsi,%r9,8),%xmm1,%xmm0/90|vmovsd %xmm0,(%rdi)"_s + x86End,
                u"division"_s);
        addLoop("a dot product",
                u"vpdpwssd %ymm1,%ymm2,%ymm0/45|vpdpwssd %ymm3,%ymm4,%ymm0/45|add $0x20,%r9d/cmp %r8d,%r9d/jl @0/ret"_s,
                u"dependency-chain"_s);
        addLoop("x86 atomic", u"mov $0x1,%eax/lock xadd %eax,0xc(%rsi)/90|add %eax,%ebx"_s + x86End, u"atomic"_s);
        addLoop("AArch64 atomic", u"mov w1, #0x1/ldaddal w1, w3, [x2]/90|add w5, w5, w3"_s + armEnd, u"atomic"_s);
        addLoop("x86 fence", u"mov %r9d,0xc(%rsi)/lock addl $0x0,-0x40(%rsp)/90|add %eax,%ebx"_s + x86End, u"fence"_s);
        addLoop("AArch64 fence", u"str w9, [x2, #12]/dmb ish/90|add w5, w5, w3"_s + armEnd, u"fence"_s);
        addLoop(
            "x86 chain",
            u"vaddss 0x10(%rsi,%r9,4),%xmm0,%xmm0/45|vaddss 0x14(%rsi,%r9,4),%xmm0,%xmm0/45|add $0x2,%r9d/cmp %r8d,%r9d/jl @0/ret"_s,
            u"dependency-chain"_s);
        addLoop(
            "AArch64 chain",
            u"ldr s1, [x2, w9, sxtw #2]/fadd s0, s0, s1/45|fmul s0, s0, s2/45|add w9, w9, #0x1/cmp w9, w8/b.lt @0/ret"_s,
            u"dependency-chain"_s);
        addLoop("x86 pointers", u"mov 0x10(%rsi),%rsi/90|add %eax,%ebx"_s + x86End, u"memory-wait?"_s);
        addLoop("the items of a linked list",
                u"mov 0xc(%rsi),%rdi/10|mov 0x10(%rsi),%rsi/10|mov 0x8(%rdi),%eax/70|add %eax,%ebx"_s + x86End,
                u"memory-wait?"_s);
        addLoop(
            "a sum down a column of a flat matrix",
            u"mov %r9d,%ebx/shl $0xb,%ebx/vaddsd 0x10(%rcx,%rbx,8),%xmm0,%xmm0/45|vaddsd 0x4010(%rcx,%rbx,8),%xmm0,%xmm0/45|add $0x2,%r9d/cmp %r8d,%r9d/jl @0/ret"_s,
            u"memory-wait?"_s);
        addLoop("a shifted value is no stride",
                u"mov 0x10(%rsi,%r9,4),%ebx/shl $0xb,%ebx/mov 0x10(%rcx,%rbx,8),%rax/90|xor %rax,%rdx"_s + x86End, {});
        addLoop("AArch64 pointers", u"ldr x2, [x2, #16]/90|add w5, w5, w3"_s + armEnd, u"memory-wait?"_s);
        addLoop(
            "x86 spills",
            u"mov 0x8(%rsp),%rax/20|mov %rbx,0x10(%rsp)/20|mov 0x18(%rsp),%rbx/20|mov %rcx,0x20(%rsp)/30|xor %edx,%ecx"_s +
                x86End,
            u"spills"_s);
        addLoop("AArch64 spills",
                u"ldr x1, [sp, #8]/20|str x2, [sp, #16]/20|ldr x2, [sp, #24]/20|str x3, [sp, #32]/30|eor w3, w3, w4"_s +
                    armEnd,
                u"spills"_s);
        addLoop("an array in order is no cache miss",
                u"mov 0x10(%rsi,%r9,4),%eax/90|mov %eax,0x10(%rdi,%r9,4)"_s + x86End, u"not-vectorised?"_s);
        addLoop(
            "an index may reuse an element's register",
            u"mov 0x10(%rsi,%r9,4),%edx/45|mov %edx,0x10(%rdi,%r9,4)/movslq %r9d,%rdx/mov 0x14(%rsi,%rdx,4),%eax/45|mov %eax,0x14(%rdi,%rdx,4)/add $0x2,%r9d/cmp %r8d,%r9d/jl @0/ret"_s,
            u"not-vectorised?"_s);
        addLoop("nor is a[b[i]]",
                u"mov 0x10(%rsi,%r9,4),%eax/mov 0x10(%rdi,%rax,4),%ecx/90|mov %ecx,0x10(%rdx,%r9,4)"_s + x86End, {});
        const QString checked =
            u"cmp %r13d,%r10d/jae @90/4|mov 0x10(%rsi,%r10,4),%eax/%1|cmp %ebp,%r10d/jae @90/4|add 0x10(%rdi,%r10,4),%eax/%2|cmp %ebx,%r10d/jae @90/4|add 0x10(%rcx,%r10,4),%eax/%2|mov %eax,(%r11)/%2|add %edx,%r10d/%2|inc %r9d/%2|cmp %r8d,%r9d/jl @0/ret"_s;
        addLoop("range checks that retire with the loads before them", checked.arg(14).arg(14), u"checks?"_s);
        addLoop("range checks beside a load that waits", checked.arg(79).arg(1), {});
        addLoop("a light division",
                u"mov 0x10(%rsi,%r9,4),%eax/86|cltd/idiv %ecx/4|mov %edx,0x10(%rdi,%r9,4)"_s + x86End, {});
    }

    void aLoopGetsItsFindings()
    {
        QFETCH(const QStringList, lines);
        QTEST(findingKindsOf(forkOf(parsed(runText({regionText(lines)})))), "kinds");
    }

    void aChainRunsThroughADivisionAndItsGuard()
    {
        const ListingPtr listing = listingOf(
            u"lea 0x7(%rdx),%eax/cmp $0x80000000,%eax/jne @6/xor %edx,%edx/cmp $-1,%r10d/je @8/cltd/idiv %r10d/90|inc %r9d/cmp %r8d,%r9d/jl @0/ret"_s
                .split(u'/'));
        const auto chain = carriedChainOf(listing->code(), listing->code().forest.loops.front());
        QVERIFY(chain);
        QCOMPARE(chain->instructions, (std::vector{0, 6, 7}));
    }

    void clearingANewArrayIsAllocation()
    {
        const QStringList lines =
            u"mov 0x108(%r15),%rbx/lea 0x110(%rbx),%r10/cmp 0x118(%r15),%r10/jae @17/mov %r10,0x108(%r15)/prefetchnta 0x100(%r10)/movq $0x1,(%rbx)/movl $0x6c38,0x8(%rbx)/lea 0x10(%rbx),%rdi/vpxor %ymm0,%ymm0,%ymm0/jmp @14/vmovdqu %ymm0,(%rdi)/45|vmovdqu %ymm0,0x20(%rdi)/45|add $0x40,%rdi/sub $0x8,%rcx/jge @11/ret/ret"_s
                .split(u'/');
        QCOMPARE(findingKindsOf(forkOf(parsed(runText({regionText(lines)})))), {u"allocation"_s});
    }

    void samplesOfAnotherEventGiveNoFinding()
    {
        const QByteArray text = runText({regionText({u"cltd"_s, u"idiv %ecx"_s, u"90|jmp @0"_s})});
        QCOMPARE(findingKindsOf(forkOf(parsed(text))), QStringList{u"division"_s});
        QCOMPARE(findingKindsOf(forkOf(parsed(QByteArray(text).replace("cycles", "branch-misses")))), QStringList());
    }

    void theMeasurementGetsItsCautions()
    {
        const QByteArray text = runText({regionText({u"inc %eax"_s, u"90|jmp @0"_s})});
        QCOMPARE(cautionKindsOf(parsed(text)), QStringList());
        QCOMPARE(cautionKindsOf(parsed(QByteArray(text).replace("10000 events", "300 events"))),
                 QStringList{u"few-samples"_s});
        QCOMPARE(cautionKindsOf(parsed(QByteArray(text).replace("9.900", "6.000"))), QStringList{u"noisy"_s});
        QCOMPARE(cautionKindsOf(parsed(QByteArray(text).replace("c2, level 4", "c1, level 3"))),
                 QStringList{u"not-warm"_s});
        QVERIFY(cautionKindsOf(fixture(u"nohsdis-jdk17.log"_s)).contains(u"little-code"_s));
    }

    void differingForksAreToldByTheBestAndTheWorst()
    {
        const auto titleFor = [](int forks, int shapes) {
            const ForkRef fork = forkOf(parsed(runOfShapes(forks, shapes)));
            const std::vector<Caution> cautions = cautionsOf(fork);
            return cautions.empty() ? QString() : describeCaution(fork, cautions.back()).title;
        };
        // The two shapes score 20 and 30 in the mean, and the forks from 10 to 40.
        QCOMPARE(titleFor(4, 2),
                 u"The forks differ: fork 4 took 4.0 times as long as fork 1, and ran different hot code."_s);
        // The best and the worst have one shape.
        QCOMPARE(titleFor(3, 2),
                 u"The forks differ: fork 3 took 3.0 times as long as fork 1, with the same hot code."_s);
    }

    void writingThatOnlyTheJvmCanDoIsNoFinding()
    {
        const QByteArray rule = "..........\n 100.00%  <totals>\n\n";
        const QByteArray text = runText(
            {regionText({u"inc %eax"_s, u"40|jmp @0"_s}) +
             "....[Hottest Methods (after inlining)]......\n  40.00%  c2, level 4  org.example.Bench::run, version 1, "
             "compile id 7\n  35.00%  libc.so.6  __GI___libc_write\n" +
             rule +
             "....[Distribution by Source]......\n  40.00%  c2, level 4\n  35.00%  libc.so.6\n  25.00%  libjvm.so\n" +
             rule});
        QCOMPARE(findingKindsOf(forkOf(parsed(text))), QStringList());
        QCOMPARE(cautionKindsOf(parsed(text)), QStringList{u"not-warm"_s});
        QVERIFY(
            findingKindsOf(forkOf(parsed(QByteArray(text).replace("libjvm", "libjava")))).contains(u"outside-java"_s));
    }

    void aTitleSaysThatItsShareIsOfSeveralPlaces()
    {
        const ListingPtr listing =
            listingOf({u"idiv %ecx ;*idiv\n ; - org.example.A::run@5 (line 7)"_s, u"50|cltd"_s,
                       u"idiv %ebx ;*irem\n ; - org.example.A::run@9 (line 8)"_s, u"40|jmp @0"_s});
        QCOMPARE(describeFinding(listing->fork(), findingsOf(listing->fork()).at(0)).title,
                 u"A division takes time at A.java:7, and likewise at 1 more place"_s);
    }

    void spillsOfAnUnrolledLoopSayThatItIs()
    {
        const auto evidenceWith = [](const QString& secondLoad, const QString& step) {
            const ListingPtr listing =
                listingOf({u"mov 0x10(%rsi,%r9,4),%eax"_s, u"mov %eax,0x8(%rsp)"_s, u"30|"_s + secondLoad,
                           u"mov %eax,0xc(%rsp)"_s, u"30|mov 0x10(%rsp),%ebx"_s, u"30|"_s + step, u"cmp %r8d,%r9d"_s,
                           u"jl @0"_s, u"ret"_s});
            return describeFinding(listing->fork(), findingsOf(listing->fork()).at(0)).evidence;
        };
        const auto counts =
            u"3 of its 8 instructions put a value aside or fetch it back, and the samples are on them."_s;
        QCOMPARE(evidenceWith(u"not %eax"_s, u"inc %r9d"_s), counts);
        QCOMPARE(evidenceWith(u"mov 0x14(%rsi,%r9,4),%eax"_s, u"add $0x2,%r9d"_s),
                 counts + u" It works on 2 elements at a time, so one variable can need several registers."_s);
    }

    void onlyALockAtAMethodsEntryMakesItSynchronized()
    {
        const auto textAfter = [](const QString& first) {
            const ListingPtr listing =
                listingOf({u"mov %eax,-0x14000(%rsp)"_s, u"push %rbp"_s, u"sub $0x70,%rsp"_s, first,
                           u"mov (%rsi),%rax"_s, u"test $0x2,%rax"_s, u"jne @11"_s, u"or $0x1,%rax"_s,
                           u"mov %rax,(%rbx)"_s, u"lock cmpxchg %rbx,(%rsi)"_s,
                           u"90|je @11 ;*synchronization entry\n ; - org.example.A::run@-1 (line 32)"_s, u"ret"_s});
            return describeFinding(listing->fork(), findingsOf(listing->fork()).at(0));
        };
        const FindingText atEntry = textAfter(u"lea 0x60(%rsp),%rbx"_s);
        QCOMPARE(atEntry.title, u"Locking takes time in A.run"_s);
        QVERIFY(atEntry.evidence.startsWith(u"A.run is synchronized. "_s));
        const FindingText later =
            textAfter(u"mov 0x10(%rdx),%rsi ;*getfield lock\n ; - org.example.A::run@1 (line 32)"_s);
        QCOMPARE(later.kind, u"lock"_s);
        QVERIFY(!later.evidence.contains(u"synchronized"_s));
    }

    void receiversThatAreLambdasAreCounted()
    {
        const Finding finding{MegamorphicCall{u"cost"_s,
                                              {Method(u"a.Rules$$Lambda$45/0x7f01::cost"_s), Method(u"a.Flat::cost"_s),
                                               Method(u"a.Rules$$Lambda/0x7f02::cost"_s)}}};
        const QString evidence = describeFinding(listingOf({u"90|ret"_s})->fork(), finding).evidence;
        QVERIFY2(evidence.startsWith(u"Samples fall in Flat.cost and 2 lambdas of Rules. "_s), qPrintable(evidence));
    }

    void slowIterationsAfterAFastWarmUpAreNoDrift()
    {
        const auto kindsAfter = [](const QByteArray& warmUp) {
            QByteArray text = runText({regionText({u"inc %eax"_s, u"90|jmp @0"_s})});
            text.insert(text.indexOf("\nIteration") + 1,
                        "# Warmup Iteration   1: " + warmUp +
                            " ns/op\nIteration   1: 16.000 ns/op\nIteration   2: 16.000 ns/op\n");
            return cautionKindsOf(parsed(text));
        };
        QVERIFY(kindsAfter("20.000").contains(u"not-warm"_s));
        QVERIFY(!kindsAfter("9.000").contains(u"not-warm"_s));
    }

    void aDriftIsWordedAsAComparisonIs()
    {
        QByteArray text = runText({regionText({u"inc %eax"_s, u"90|jmp @0"_s})});
        text.insert(text.indexOf("\nIteration") + 1, "Iteration   1: 16.000 ns/op\nIteration   2: 16.000 ns/op\n");
        const ForkRef fork = forkOf(parsed(text));
        QCOMPARE(describeCaution(fork, cautionsOf(fork).at(0)).title,
                 u"The later iterations all beat the earlier ones, and are 1.60 times as fast."_s);
    }

    void allocatedLambdasAreNamedAfterTheirClass()
    {
        const Allocation found{.types = {u"java.util.stream.Collectors$$Lambda$41+0x00007f2a"_s, u"byte[]"_s,
                                         u"java.util.stream.Collectors$$Lambda.0x00007f2b"_s}};
        const ForkRef fork = forkOf(parsed(runText({regionText({u"90|jmp @0"_s})})));
        QCOMPARE(describeFinding(fork, {.evidence = found}).title,
                 u"Hot code allocates lambdas (in Collectors) and byte[]"_s);
    }

    void flatScoresInC1sCodeAreNoLackOfWarmUp()
    {
        QByteArray text = runText({regionText({u"inc %eax"_s, u"90|jmp @0"_s})}).replace("c2, level 4", "c1, level 1");
        text.insert(text.indexOf("\nIteration") + 1, "# Warmup Iteration   1: 10.000 ns/op\n");
        QCOMPARE(cautionKindsOf(parsed(text)), QStringList{u"not-compiled"_s});
    }

    void noTwoFindingsShareASample()
    {
        for (const ForkRef& fork : forksOf(fixture(u"findings.asmheat"_s))) {
            std::set<int> taken;
            for (const int sample :
                 diagnosisOf(fork).ofAnySize | std::views::transform(&Finding::samples) | std::views::join)
                QVERIFY2(taken.insert(sample).second, qPrintable(fork.benchmark().name));
        }
    }

    void everyFindingIsHeavyEnoughAndHasItsWords()
    {
        for (const auto names = everyLog(); const QString& name : names) {
            for (const ForkRef& fork : forksOf(fixture(name)) | std::views::take(2)) {
                QCOMPARE_LE(findingsOf(fork).size(), 5U);
                for (const Finding& finding : findingsOf(fork)) {
                    const FindingText text = describeFinding(fork, finding);
                    QVERIFY2(finding.percent >= 5 && finding.percent < 102, qPrintable(name));
                    QVERIFY2(!text.title.isEmpty() && text.evidence.endsWith(u'.') &&
                                 (text.advice.isEmpty() || text.advice.endsWith(u'.')),
                             qPrintable(name));
                }
            }
        }
    }
};

const bool isFindingsTestRegistered = registerTest<FindingsTest>();

} // namespace

} // namespace asmheat::test

#include "findings_test.moc"
