#include "core/findings/rule_context.h"
#include "core/profile/profile.h"
#include "core/read/jfr/heat.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QTest>

using namespace Qt::StringLiterals;

namespace asmheat::test {

namespace {

class JavaLoopsTest : public QObject
{
    Q_OBJECT

    /// A comment in `method`, which `run` calls.
    static QString at(const QString& bytecode, const QString& method, int line)
    {
        return u" ;*%1\n ; - a.A::%2@%3 (line %3)\n ; - a.A::run@%4 (line 5)"_s.arg(bytecode, method)
            .arg(line)
            .arg(method.size());
    }

    static QString pollAt(const QString& method, int line)
    {
        return u"test %eax,(%r10) ; {poll}\n"_s + at(u"goto"_s, method, line);
    }

    static constexpr Address stub = 0x7f0000900000;

    /// Of two samples that a profiler took to be in `make`: one on that instruction, and one in the stub.
    static QStringList stacksOfSamplesInMake(const QStringList& lines, int instruction)
    {
        const LogPtr printed = parsed(runText({methodText("a.A::run", lines, 1)}));
        Report report{.regions = forkOf(printed).report().regions};
        Samples samples{.threads = {{u"main"_s, Samples::Role::Java, 1}}, .event = u"cpu-clock"_s, .seconds = 1};
        const int run = samples.stacks.extended(std::nullopt, {{Method(u"a.A::run"_s), 4, 5}, Tier::C2});
        const int make = samples.stacks.extended(run, {{Method(u"a.A::make"_s), 3, 3}, Tier::Unknown, true});
        for (const auto& [address, stack] :
             {std::pair(report.regions.front().instructions[instruction].address, make),
              std::pair(stub + 64, samples.stacks.extended(make, {{Method(u"sha256"_s)}, Tier::Stub}))})
            samples.all.push_back(
                {.weight = 50, .count = 50, .address = address, .stack = stack, .part = Samples::Part::Timed});
        report.samples = std::make_shared<const Samples>(std::move(samples));
        settleSampledCode(report);
        const auto log = std::make_shared<Log>();
        log->benchmarks = printed->benchmarks;
        log->benchmarks.front().forks.front().report = report;

        const ForkRef fork = forkOf(log);
        const Attribution& attribution = profileOf(fork).attribution;
        QStringList stacks;
        for (const AttributedSample& sample : attribution.samples) {
            stacks.emplace_back();
            for (const StackEntry& entry : attribution.stacks.entriesOf(sample.stack))
                stacks.back().prepend(u'/' + entry.method.simpleName());
        }
        return stacks;
    }

    static QList<int> linesOfHotLoops(const QStringList& lines)
    {
        const ListingPtr listing = listingOf(lines);
        QList<int> found;
        for (const HotLoop& loop : profileOf(listing->fork()).loops)
            found << loop.java().line.value_or(JavaLine()).line.value_or(0);
        return found;
    }

private Q_SLOTS:
    void aLoopIsNotNamedAfterTheStrayCommentOfAJump_data()
    {
        QTest::addColumn<QString>("exit");
        QTest::addColumn<QString>("backEdge");
        const QString stray = u" ;*aastore\n ; - a.Map::clear@42 (line 870)\n ; - a.A::run@4 (line 21)"_s;
        QTest::newRow("closing it") << u"jo @4"_s << u"jl @0"_s + stray;
        QTest::newRow("leaving it") << u"jo @4"_s + stray << u"jl @0"_s;
    }

    void aLoopIsNotNamedAfterTheStrayCommentOfAJump()
    {
        QFETCH(const QString, exit);
        QFETCH(const QString, backEdge);
        const ListingPtr listing =
            listingOf({u"imul $10,%eax,%eax ;*imul\n ; - a.A::parse@9 (line 39)\n ; - a.A::run@30 (line 26)"_s,
                       u"90|"_s + exit, u"inc %ecx"_s, backEdge, u"ret"_s});
        QCOMPARE(profileOf(listing->fork()).loops.at(0).java().line, JavaLine(Method(u"a.A::parse"_s), 39));
    }

    void aCommentInTwoUnrelatedLoopsNamesNeither()
    {
        const QString stamped = u"mov %r11d,%r8d"_s + at(u"putfield bids"_s, u"make"_s, 3);
        QCOMPARE(linesOfHotLoops({stamped, u"50|"_s + pollAt(u"first"_s, 20), u"jne @0"_s, stamped,
                                  u"40|"_s + pollAt(u"second"_s, 30), u"jne @3"_s, u"ret"_s}),
                 QList({20, 30}));
    }

    void aProfilersStackIsFalseWhereTheCommentIs()
    {
        const QString stamped = u"mov %r11d,%r8d"_s + at(u"putfield bids"_s, u"make"_s, 3);
        const QString inHash = u"add %eax,%ebx"_s + at(u"iadd"_s, u"hash"_s, 40);
        const QStringList lines = QStringList{stamped,
                                              pollAt(u"first"_s, 20),
                                              u"jne @0"_s,
                                              stamped,
                                              pollAt(u"second"_s, 30),
                                              u"jne @3"_s,
                                              inHash,
                                              u"movabs $0x%1,%r10"_s.arg(stub, 0, 16),
                                              u"call *%r10"_s} +
                                  QStringList(30, u"1|xor %eax,%ebx"_s) + QStringList{stamped, inHash, u"ret"_s};
        QCOMPARE(stacksOfSamplesInMake(lines, 11), QStringList({u"/run/hash"_s, u"/run/hash/sha256"_s}));
    }

    void aProfilersStackFromBeyondTheLoopIsFalse()
    {
        const QStringList lines =
            QStringList{u"add %eax,%ebx"_s + at(u"iadd"_s, u"hash"_s, 40)} + QStringList(30, u"1|xor %eax,%ebx"_s) +
            QStringList{u"jne @0"_s, u"mov %r11d,%r8d"_s + at(u"putfield bids"_s, u"make"_s, 3), u"ret"_s};
        QCOMPARE(stacksOfSamplesInMake(lines, 3), QStringList({u"/run/hash"_s, u"/run/make/sha256"_s}));
    }

    void aFindingIsNotPlacedInAnotherMethodForWantOfALine()
    {
        const QString stamped = at(u"putfield bids"_s, u"make"_s, 3);
        const QString inSum = u"add %eax,%ebx"_s + at(u"iadd"_s, u"sum"_s, 40);
        QStringList lines{u"mov %r11d,%r8d"_s + stamped,
                          pollAt(u"first"_s, 20),
                          u"jne @0"_s,
                          u"mov %r11d,%r8d"_s + stamped,
                          pollAt(u"second"_s, 30),
                          u"jne @3"_s,
                          inSum,
                          u"mov %r11d,%r8d"_s + stamped,
                          u"90|"_s + inSum,
                          u"add %eax,%ebx"_s + at(u"iadd"_s, u"lookUp"_s, 9),
                          u"1|ret"_s};
        const ListingPtr listing = listingOf(lines.replaceInStrings(u"a.A"_s, u"org.example.Bench"_s));
        const Profile& profile = profileOf(listing->fork());
        const Finding finding =
            RuleContext(profile, {}).findingAt({}, {{&listing->profiled(), 7}, {&listing->profiled(), 9}});
        QCOMPARE(finding.sites.front().java.method.simpleName(), u"sum"_s);
    }

    void aCommentOnSeveralAllocationsNamesNoLoop()
    {
        const QString stamp = at(u"putfield bids"_s, u"make"_s, 3);
        const QStringList allocation{u"mov 0x118(%r15),%rax"_s, u"lea 0x18(%rax),%r9"_s, u"cmp 0x128(%r15),%r9"_s,
                                     u"jae @90"_s + stamp, u"mov %r9,0x118(%r15)"_s};
        const QStringList loop{u"mov %r11d,%r8d"_s + stamp, u"90|add %eax,%ebx"_s + at(u"iadd"_s, u"sum"_s, 20),
                               u"jne @0"_s};
        QCOMPARE(linesOfHotLoops(loop + allocation + allocation), QList({20}));
    }

    void aWhileLoopIsNotNamedAfterItsClosingBrace()
    {
        const QString load = u"90|mov 0xc(%rsi),%ebx"_s + at(u"getfield open"_s, u"match"_s, 70);
        QCOMPARE(linesOfHotLoops({load, pollAt(u"match"_s, 87), u"jne @0"_s, u"ret"_s}), QList({70}));
        QCOMPARE(linesOfHotLoops({load, pollAt(u"match"_s, 69), u"jne @0"_s, u"ret"_s}), QList({69}));
    }

    void aPollOutweighsOneCommentOfAnotherMethod()
    {
        QCOMPARE(linesOfHotLoops({u"90|mov (%rsi),%rax"_s + at(u"laload"_s, u"add"_s, 71),
                                  u"mov %rax,(%rdi)"_s + at(u"ifnonnull"_s, u"lookUp"_s, 9), pollAt(u"add"_s, 73),
                                  u"jg @0"_s, u"ret"_s}),
                 QList({71}));
    }

    void anIfInTheBodyIsNotTheLoopsTest()
    {
        const ListingPtr listing = listingOf({u"90|mov (%rsi),%rax"_s + at(u"laload"_s, u"sum"_s, 33),
                                              u"jg @0"_s + at(u"ifle"_s, u"sum"_s, 34), u"ret"_s});
        QVERIFY(!profileOf(listing->fork()).loops.at(0).java().steersThere);
    }

    void vectorsCountOnlyWhereTheSamplesAre()
    {
        const auto bitsWith = [](const QString& heat) {
            const ListingPtr listing = listingOf({u"50|test %eax,%eax"_s, u"je @3"_s, heat + u"|vmovdqu %ymm0,(%rdi)"_s,
                                                  u"dec %ecx"_s, u"jne @0"_s, u"ret"_s});
            return profileOf(listing->fork()).loops.at(0).facts.vectorBits;
        };
        QCOMPARE(bitsWith(u"1"_s), 0);
        QCOMPARE(bitsWith(u"40"_s), 256);
    }
};

const bool isJavaLoopsTestRegistered = registerTest<JavaLoopsTest>();

} // namespace

} // namespace asmheat::test

#include "java_loops_test.moc"
