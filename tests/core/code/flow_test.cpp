#include "core/code/flow/loop_facts.h"
#include "core/pages/graph_layout.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <rapidcheck.h>

namespace asmheat::test {

namespace {

class FlowTest : public QObject
{
    Q_OBJECT

    /// `head:size` of each loop, outermost first.
    static QString loopsOf(const Listing& listing)
    {
        QStringList loops;
        for (const Loop& loop : listing.code().forest.loops)
            loops << u"%1:%2"_s.arg(listing.code().headOf(loop)).arg(loop.instructionCount);
        return loops.join(u' ');
    }

    static QStringList randomProgram()
    {
        const int size = *rc::gen::inRange(1, 80);
        QStringList lines;
        for (int index = 0; index < size; ++index) {
            const QString target = QString::number(*rc::gen::resize(100, rc::gen::inRange(0, size + 4)));
            lines << *rc::gen::element(u"inc %eax"_s, u"inc %ebx"_s, u"jne @"_s + target, u"jl @"_s + target,
                                       u"jmp @"_s + target);
        }
        return lines << u"inc %eax"_s;
    }

private Q_SLOTS:
    void findsLoops_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("loops");
        QTest::newRow("none") << u"inc %eax/jne @3/inc %eax/ret"_s << QString();
        QTest::newRow("nested") << u"inc %eax/inc %ebx/jl @1/jl @0/ret"_s << u"0:4 1:2"_s;
        QTest::newRow("two back edges to one head") << u"inc %eax/jl @0/inc %ebx/jl @0/ret"_s << u"0:4 0:2"_s;
        QTest::newRow("entered in the middle") << u"jmp @2/inc %eax/inc %ebx/jl @1/ret"_s << u"2:3"_s;
        QTest::newRow("dead padding is no way in") << u"jmp @3/nop/inc %eax/inc %ebx/jl @2/ret"_s << u"3:3"_s;
        QTest::newRow("outer loop returns to the middle")
            << u"inc %eax/jge @4/inc %ebx/jmp @0/jge @9/inc %ecx/jmp @2"_s << u"2:7 2:4"_s;
        QTest::newRow("table switch") << u"jmp *(%r9,%r8,1)/inc %eax/jmp @4/inc %ebx/jl @0/ret"_s << u"0:5"_s;
        QTest::newRow("slow path rejoins") << u"inc %eax/je @5/inc %ebx/jl @0/ret/inc %ecx/jmp @2"_s << u"0:6"_s;
        QTest::newRow("one more way round") << u"inc %ecx/inc %eax/jge @5/je @0/jmp @1/ret"_s << u"1:5"_s;
        QTest::newRow("two entries") << u"je @2/inc %eax/inc %ebx/jl @1/ret"_s << u"1:3"_s;
        QTest::newRow("a trap never returns")
            << u"inc %eax/jae @4/jl @0/ret/mov $0xffffffe4,%esi/call @99 ;   {runtime_call}/inc %ebx/jmp @2"_s
            << u"0:3"_s;
        QTest::newRow("nor does a throw")
            << u"inc %eax/jae @4/jl @0/ret/call @99 ; {runtime_call C1 Runtime throw_div0_exception_blob}/jmp @2"_s
            << u"0:3"_s;
        QTest::newRow("LLVM's displacements") << u"jmp 0x4/inc %eax/inc %ebx/jl -0xc/ret"_s << u"2:3"_s;
        QTest::newRow("in decimal") << u"inc %eax/inc %ebx/jl -12/ret"_s << u"0:3"_s;
    }

    void findsLoops()
    {
        QFETCH(const QString, program);
        QTEST(loopsOf(*listingOf(program.split(u'/'))), "loops");
    }

    void overlappingRegionsMakeOneLoopWithEachAddressOnce()
    {
        const QByteArray top = regionText({u"30|inc %eax"_s, u"5|inc %ebx"_s, u"20|inc %ecx"_s});
        const QByteArray bottom = regionText({u"5|inc %ebx"_s, u"20|inc %ecx"_s, u"1|jl @0"_s}, 2, 1);
        const ListingPtr listing = firstListing(parsed(runText({top + bottom})));
        QCOMPARE(listing->compilation().regions, (std::vector{0, 1}));
        QCOMPARE(loopsOf(*listing), u"0:4"_s);
        QCOMPARE(listing->code().heatOf(listing->code().forest.loops[0]), Heat{56.0});
        QVERIFY(!std::ranges::contains(listing->compilation().gapBefore, true));
    }

    void aGapIsMarkedAndAShortOneIsBridged()
    {
        const auto withBottomAt = [](int index) {
            return firstListing(
                parsed(runText({regionText({u"30|inc %eax"_s}) + regionText({u"20|jl @0"_s}, 2, index)})));
        };
        QCOMPARE(withBottomAt(10)->compilation().gapBefore, (std::vector{false, true}));
        QCOMPARE(loopsOf(*withBottomAt(10)), u"0:2"_s);
        QCOMPARE(loopsOf(*withBottomAt(1000)), QString());
    }

    void anAddressThatWasCutShortIsNoDisplacement()
    {
        for (const QString& jump : {u"jl 0x0000"_s, u"jl 0x7f00"_s})
            QCOMPARE(listingOf({u"inc %eax"_s, jump, u"ret"_s})->code().operations[1].target, std::nullopt);
    }

    void aLoopMayBeginAboveItsRegion()
    {
        const auto regionAt = [](int first, const QString& jump) {
            return firstListing(
                parsed(runText({regionText({u"90|inc %ecx"_s, u"5|cmp %edx,%ecx"_s, jump, u"1|ret"_s}, 1, first)})));
        };
        const ListingPtr listing = regionAt(4, u"jl @0"_s);
        const MachineCode& code = listing->code();
        QCOMPARE(loopsOf(*listing), u"0:3"_s);
        QCOMPARE(code.heatOf(code.forest.loops[0]), Heat{95.0});
        QCOMPARE(code.graph.jumpTarget(2), std::nullopt);
        const LoopFacts facts = factsOf(code, code.forest.loops[0]);
        QVERIFY(!facts.isHeadPrinted && !facts.bytes && !facts.step);
        QCOMPARE(facts.offsetIn64, 0);

        QCOMPARE(loopsOf(*regionAt(1000, u"jl @0"_s)), QString());
        QCOMPARE(loopsOf(*regionAt(4, u"jmp @0"_s)), QString());
    }

    void aPrintedLoopStaysWholeWithinOneThatIsNot()
    {
        const QStringList lines{u"90|inc %ecx"_s, u"jl @4"_s, u"jl @0"_s, u"ret"_s};
        QCOMPARE(loopsOf(*firstListing(parsed(runText({regionText(lines, 1, 4)})))), u"0:2"_s);
    }

    void jumpsAfterAnUndecodedByteAreNotFollowed()
    {
        for (const QString& bad : {u".byte 0x62"_s, u"(bad)"_s}) {
            const ListingPtr listing =
                listingOf({u"inc %eax"_s, u"30|"_s + bad, u"jle @5"_s, u"50|jl @0"_s, u"inc %ebx"_s, u"ret"_s});
            QCOMPARE(listing->code().graph.jumpTarget(2), std::nullopt);
            QCOMPARE(listing->shortArrowOf(2), ShortArrow::None);
            QCOMPARE(listing->code().graph.jumpTarget(3), 0);
            QVERIFY(hasMessage(*listing->fork().log, u"lost step"_s));
        }
        QVERIFY(
            !hasMessage(*listingOf({u"jmp *0x40(%rbx)"_s, u".byte 0x0"_s, u"inc %eax"_s})->fork().log, u"lost step"_s));
        QVERIFY(!hasMessage(*listingOf({u"add x1, x1, x2"_s, u".byte 0x1f, 0x20, 0x03, 0x04"_s})->fork().log,
                            u"lost step"_s));
    }

    void aDenseGraphKeepsItsEdgesAndFewReachGraphviz()
    {
        QStringList lines;
        for (int block = 0; block < 399; ++block)
            lines << u"0.1|inc %eax"_s << u"jne @0"_s;
        const GraphLayout layout = layOutGraph(listingOf(lines << u"ret"_s)).value_or(GraphLayout());
        QCOMPARE(countOf(layout.edges), 2 * 399);
        QCOMPARE_GT(std::ranges::count_if(layout.edges, &GraphLayout::Edge::isAside), 300);
        for (const GraphLayout::Edge& edge : layout.edges)
            QVERIFY(!edge.curve.empty() &&
                    layout.nodes[edge.to].area.adjusted(-1, -1, 1, 1).contains(edge.curve.back()));
    }

    void otherCompilationsOfAMethodStayApart()
    {
        const QByteArray other = regionText({u"20|inc %eax"_s}, 2, 10).replace("compile id 7", "compile id 8");
        QCOMPARE(countOf(listingsOf(forkOf(parsed(runText({regionText({u"30|inc %eax"_s}) + other}))))), 2);
    }

    void jumpsToOneTargetShareALaneAndShortOnesLieInnermost()
    {
        const ListingPtr listing =
            listingOf(u"je @6/je @3/inc %eax/je @6/je @6/inc %eax/je @8/inc %eax/ret"_s.split(u'/'));
        const Lanes& lanes = listing->lanes();
        QCOMPARE(countOf(lanes), 2);
        QCOMPARE(countOf(lanes[0]), 2);
        QCOMPARE(lanes[1][0].target, 6);
        QCOMPARE(countOf(lanes[1][0].sources), 3);
    }

    void blocksPartitionTheCodeAndLoopsNest()
    {
        QVERIFY(rc::check([] {
            const ListingPtr listing = listingOf(randomProgram());
            const MachineCode& code = listing->code();
            int next = 0;
            for (const Block& block : code.graph.blocks)
                RC_ASSERT(block.instructions.begin == std::exchange(next, block.instructions.end));
            RC_ASSERT(next == code.compilation.all().end);
            for (const Loop& loop : code.forest.loops) {
                RC_ASSERT(loop.contains(loop.head));
                if (loop.parent) {
                    const Loop& outer = code.forest.loops[*loop.parent];
                    RC_ASSERT(std::ranges::includes(outer.blocks, loop.blocks) && outer.blocks != loop.blocks);
                }
            }
        }));
    }

    void everyJumpHasOneArrowOrAStubAndLanesNeverOverlap()
    {
        QVERIFY(rc::check([] {
            const ListingPtr listing = listingOf(randomProgram());
            RC_ASSERT(countOf(listing->lanes()) <= mostLanes);
            std::multiset<int> drawn;
            for (const auto& lane : listing->lanes()) {
                int bottom = -1;
                for (const ArrowBundle& bundle : lane) {
                    RC_ASSERT(bundle.top() > std::exchange(bottom, bundle.bottom()));
                    for (const ArrowBundle::Source source : bundle.sources) {
                        RC_ASSERT(listing->code().graph.jumpTarget(source.position).value_or(-1) == bundle.target);
                        drawn.insert(source.position);
                    }
                }
            }
            for (const int index : listing->compilation().all().indices()) {
                const std::size_t marks =
                    drawn.count(index) + (listing->shortArrowOf(index) == ShortArrow::None ? 0 : 1);
                RC_ASSERT(marks == (listing->code().operations[index].isJump() ? 1U : 0U));
            }
        }));
    }
};

const bool isFlowTestRegistered = registerTest<FlowTest>();

} // namespace

} // namespace asmheat::test

#include "flow_test.moc"
