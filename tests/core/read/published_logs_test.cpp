#include "core/profile/heat_scale.h"
#include "core/read/jmh/comments.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QRegularExpression>

namespace asmheat::test {

namespace {

class PublishedLogsTest : public QObject
{
    Q_OBJECT

    static int jumpsInside(const Listing& listing)
    {
        return static_cast<int>(std::ranges::count_if(listing.code().graph.blocks,
                                                      [](const Block& block) { return block.taken.has_value(); }));
    }

    static Heat heatAt(const Listing& listing, Address lastDigits)
    {
        return listing.compilation().heat.row(indexEnding(listing, lastDigits));
    }

    struct CompilerBlock
    {
        int first;
        QStringList successors;
    };

    /// From the `;; B30: # out( B49 B31 ) <- in( B39 )` comments of a debug JVM.
    static std::map<QString, CompilerBlock> compilerBlocks(const Compilation& compilation)
    {
        static const QRegularExpression comment(uR"(;; (B\d+): # out\( ([^)]*) \))"_s);
        std::map<QString, CompilerBlock> blocks;
        for (const int index : compilation.all().indices()) {
            for (const auto& match : comment.globalMatch(toText(compilation.instructions[index].preamble)))
                blocks[match.captured(1)] = {index, match.captured(2).split(u' ')};
        }
        return blocks;
    }

    /// The instructions that can run after the given one.
    static std::set<int> successorsOf(const FlowGraph& graph, int instruction)
    {
        const Block& block = graph.blocks[graph.blockOfInstruction[instruction]];
        if (instruction != block.instructions.last())
            return {instruction + 1};
        std::set<int> successors;
        for (const auto next : {block.next, block.taken}) {
            if (next)
                successors.insert(graph.blocks[*next].instructions.begin);
        }
        return successors;
    }

private Q_SLOTS:
    void regionsHaveTheirInstructionsAndJumps_data()
    {
        QTest::addColumn<QList<int>>("instructions");
        QTest::addColumn<QList<int>>("jumps");
        // Three `Decoding compiled method 0x…: MachineCode:` lines in regions 1 and 3 look like instructions, and are
        // none.
        QTest::newRow("constructor-handle") << QList{63, 41, 14} << QList{4, 2, 1};
        QTest::newRow("volatile-barrier") << QList{30, 28} << QList{2, 2};
        QTest::newRow("string-equals") << QList{58} << QList{8};
        QTest::newRow("if-setne") << QList{18} << QList{2};
    }

    void regionsHaveTheirInstructionsAndJumps()
    {
        QList<int> instructions;
        QList<int> jumps;
        for (const ListingPtr& listing :
             listingsOf(forkOf(publishedLog(u"collapsed/%1.log"_s.arg(QLatin1StringView(QTest::currentDataTag())))))) {
            instructions << listing->compilation().all().size();
            jumps << jumpsInside(*listing);
        }
        QTEST(instructions, "instructions");
        QTEST(jumps, "jumps");
    }

    void aLostMethodNameComesFromTheMethodLine()
    {
        const ForkRef fork = forkOf(publishedLog(u"collapsed/constructor-handle.log"_s));
        QCOMPARE(fork.fork().score, 25.208);
        QCOMPARE(fork.benchmark().unit, u"ops/us"_s);
        QCOMPARE(fork.report().regions[0].origin.method.printed(),
                 u"java.lang.invoke.LambdaForm$DMH::newInvokeSpecial__L"_s);
    }

    void loneValuesFindTheirColumn()
    {
        const ListingPtr listing = firstListing(publishedLog(u"collapsed/volatile-barrier.log"_s));
        QCOMPARE(heatAt(*listing, 0x90b0), (Heat{2.65, std::nullopt}));
        QCOMPARE(heatAt(*listing, 0x90bc), (Heat{2.66, std::nullopt}));
        QVERIFY(!listing->compilation().instructions[indexEnding(*listing, 0x90bc)].heatUncertain);
        QCOMPARE(heatAt(*listing, 0x90c2), (Heat{80.08, 95.59}));
        QCOMPARE(listing->code().operations[indexEnding(*listing, 0x90c2) - 1].mnemonic, "lock addl");
    }

    void stringEqualsHasItsInnerLoop()
    {
        const ListingPtr listing = firstListing(publishedLog(u"collapsed/string-equals.log"_s));
        const MachineCode& code = listing->code();
        QCOMPARE(countOf(code.forest.loops), 2);
        const Loop& inner = code.forest.loops.back();
        QCOMPARE(inner.parent, 0);
        QCOMPARE(code.headOf(inner), indexEnding(*listing, 0x2530));
        QCOMPARE(inner.instructionCount, 8);
        QCOMPARE(valueOf(code.heatOf(inner)), 78.60);
    }

    void ifSetneHasALoopAndAJumpThatLeaves()
    {
        const ListingPtr listing = firstListing(publishedLog(u"collapsed/if-setne.log"_s));
        QCOMPARE(countOf(listing->code().forest.loops), 1);
        QCOMPARE(listing->code().headOf(listing->code().forest.loops[0]), indexEnding(*listing, 0xa560));
        QCOMPARE(listing->shortArrowOf(indexEnding(*listing, 0xa56c)), ShortArrow::Down);
    }

    void eachOfTenForksHasItsRegionAndScore()
    {
        const LogPtr log = publishedLog(u"collapsed/montecarlo-10-forks.log"_s);
        QList<int> scores;
        for (const ForkRef& fork : forksOf(log)) {
            QCOMPARE(fork.fork().number, fork.forkIndex + 1);
            QCOMPARE(countOf(fork.report().regions), 1);
            scores << qRound(fork.fork().score.value_or(0));
        }
        QCOMPARE(scores, (QList{2981, 2873, 2685, 2873, 2979, 3139, 2685, 2991, 2699, 3034}));
    }

    void blocksAndEdgesAgreeWithTheCompiler()
    {
        for (const ForkRef& fork : forksOf(publishedLog(u"collapsed/montecarlo-10-forks.log"_s))) {
            const ListingPtr listing = listingOfRegion(fork, 0);
            const FlowGraph& graph = listing->code().graph;
            const auto blocks = compilerBlocks(listing->compilation());
            QCOMPARE_GE(countOf(blocks), 15);
            std::set<int> starts;
            for (const auto& [name, block] : blocks)
                starts.insert(block.first);

            // The compiler also splits where no jump is, so its blocks refine ours.
            // It counts the padding after a jump as part of the jump's block, where ours is a block without edges.
            const auto isDeadPadding = [&](int instruction) {
                const Block& block = graph.blocks[graph.blockOfInstruction[instruction]];
                return listing->code().operations[instruction].isPadding && !block.next && !block.taken;
            };
            for (const Block& block : graph.blocks) {
                const int first = block.instructions.begin;
                QVERIFY(first < *starts.begin() || starts.contains(first) || isDeadPadding(first));
            }
            for (const auto& [name, block] : blocks) {
                const auto following = starts.upper_bound(block.first);
                if (following == starts.end())
                    continue; // The margin may have cut the last one short.
                std::set<int> expected;
                for (const QString& successor : block.successors) {
                    if (blocks.contains(successor))
                        expected.insert(blocks.at(successor).first);
                }
                int last = *following - 1;
                while (isDeadPadding(last))
                    --last;
                std::set<int> found = successorsOf(graph, last);
                std::erase_if(found, [&starts](int index) { return index < *starts.begin(); });
                QVERIFY2(found == expected,
                         qPrintable(u"fork %1, %2"_s.arg(QString::number(fork.forkIndex + 1), name)));
            }
        }
    }

    void idiomsAreLabelled_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<int>("address");
        QTest::addColumn<QString>("label");
        const auto add = [](const char* log, int address, const char* label) {
            QTest::addRow("%s %x", log, address) << QString::fromLatin1(log) << address << QString::fromLatin1(label);
        };
        add("volatile-barrier", 0x909f, "fence");
        add("volatile-barrier", 0x90bc, "fence");
        add("constructor-handle", 0x5780, "prologue");
        add("constructor-handle", 0x578f, "implicit-null-check");
        add("constructor-handle", 0x5793, "type-check");
        add("constructor-handle", 0x57e4, "allocation");
        add("constructor-handle", 0x57f4, "allocation");
        add("constructor-handle", 0x5850, "safepoint-poll");
        add("if-setne", 0xa56e, "jmh-loop");
        add("if-setne", 0xa57a, "safepoint-poll");
        add("if-setne", 0xa560, "");
        add("montecarlo-10-forks", 0x46bb, "range-check");
        add("montecarlo-10-forks", 0x46d9, "uncommon-trap");
    }

    void idiomsAreLabelled()
    {
        QFETCH(const QString, log);
        QFETCH(const int, address);
        QStringList labels;
        for (const ListingPtr& listing : listingsOf(forkOf(publishedLog(u"collapsed/%1.log"_s.arg(log))))) {
            if (const int index = indexEnding(*listing, address); index >= 0)
                labels << labelsAt(*listing, index).value(0);
        }
        QTEST(labels.join(u' '), "label");
        QCOMPARE(labels.size(), 1);
    }

    void aFenceCostsWhatLandsAfterIt()
    {
        Idioms::Sum fences;
        for (const ListingPtr& listing : listingsOf(forkOf(publishedLog(u"collapsed/volatile-barrier.log"_s)))) {
            fences.own += listing->idioms().sums().at(std::to_underlying(Idiom::Fence)).own;
            fences.after += listing->idioms().sums().at(std::to_underlying(Idiom::Fence)).after;
            if (const int index = indexEnding(*listing, 0x90c2); index >= 0)
                QCOMPARE(listing->profiled().blames.all().at(index).culprit, indexEnding(*listing, 0x90bc));
        }
        QCOMPARE(fixed(fences.own, 2), u"2.66"_s);
        QCOMPARE(qRound(fences.own + fences.after), 83);
    }

    void aRateIsSharedAmongTheThreads()
    {
        const ForkRef threaded = forkOf(publishedLog(u"collapsed/montecarlo-10-forks.log"_s));
        QCOMPARE(nanosecondsPerOperation(threaded.benchmark(), 3000), 76 * 60e9 / 3000);
    }

    void aWindowsHexDumpDecodesCleanly()
    {
        QVERIFY(decodesCleanly(publishedLog(u"public/xperfasm-jdk14-hexdump-no-hsdis.log"_s)));
    }
};

const bool isPublishedLogsTestRegistered = registerTest<PublishedLogsTest>();

} // namespace

} // namespace asmheat::test

#include "published_logs_test.moc"
