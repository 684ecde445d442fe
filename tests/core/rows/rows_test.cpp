#include "core/output/text_rows.h"
#include "core/rows/search.h"
#include "core/wording/descriptions.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <utility>

namespace asmheat::test {

namespace {

class RowsTest : public QObject
{
    Q_OBJECT

    static ListingPtr smallLoop()
    {
        return listingOf({u"1|xor    %ecx,%ecx"_s,
                          u"40|inc    %ecx ;*iinc\n ; - a.b.C::sum@7 (line 12)\n ; - a.b.C::run@1 (line 3)"_s,
                          u"jae    @99"_s, u"9|jl     @1"_s,
                          u"call   @500 ;*invokestatic consume\n ;   {static_call}"_s});
    }

    static QList<RowKind> kindsOf(const RowTable& table)
    {
        QList<RowKind> kinds;
        for (int row = 0; row < table.rowCount(); ++row)
            kinds << table.ref(row).kind;
        return kinds;
    }

private Q_SLOTS:
    void rowsReadAsAlignedText()
    {
        const RowTable table(smallLoop(), {});
        QCOMPARE(rowsAsText(table, {0, table.rowCount()}),
                 u"   1.00%    1000    xor  %ecx,%ecx\n"
                 "            loop L1 · C.java:12 · 3 instructions · 49.00% of cycles · 2 branches\n"
                 "  40.00% ╭> 1004 L1 inc  %ecx              ; C.sum:12  iinc\n"
                 "         │↓ 1008    jae  118c (not in log)\n"
                 "   9.00% ╰─ 100c    jl   L1\n"
                 "            1010    call consume           ; invokestatic consume\n"_s);
    }

    void heatComesInEachUnit()
    {
        const auto hottest = [](Unit unit) {
            return RowTable(smallLoop(), {.unit = unit}).row(2).cells.front().text();
        };
        QCOMPARE(hottest(Unit::Percent), u"40.00"_s);
        QCOMPARE(hottest(Unit::Samples), u"4,000"_s);
        QCOMPARE(hottest(Unit::Time), u"4.00"_s);
        QCOMPARE(hottest(Unit::Normalised), u"40.00"_s);
    }

    void allCommentsBringsBackEveryLine()
    {
        const RowTable table(smallLoop(), {.showsAllComments = true});
        QCOMPARE(kindsOf(table).count(RowKind::Comment), 3);
        QCOMPARE(table.row(4).cells.back().text(), u"; - a.b.C::run@1 (line 3)"_s);
    }

    void aLineThatWasNotUnderstoodStaysInPlace()
    {
        const RowTable table(listingOf({u"5|inc %eax\n<writer thread='1'/>"_s, u"5|inc %ebx"_s}), {});
        QCOMPARE(kindsOf(table), (QList{RowKind::Instruction, RowKind::Remark, RowKind::Instruction}));
        QCOMPARE(textOf(table.row(1).text), u"<writer thread='1'/>"_s);
    }

    void coldCodeFoldsAndKeepsItsArrows()
    {
        const ListingPtr listing = listingOf(u"50|je @3/nop/nop/inc %eax/nop/nop/ret"_s.split(u'/'));
        const RowTable folded(listing, {});
        QCOMPARE(kindsOf(folded), (QList{RowKind::Instruction, RowKind::Fold}));
        QCOMPARE(folded.lanes()[0][0].target, 1);
        QCOMPARE(RowTable(listing, {.unfolded = {4}}).rowCount(), 7);
        QCOMPARE(RowTable(listing, {.folds = false}).rowCount(), 7);
    }

    void aDivisionWhoseSamplesLandAfterItIsNotFolded()
    {
        const auto foldsWith = [](const QString& heatAfter) {
            const QString lines =
                u"50|cmp %rdx,%rax/jne @5/xor %edx,%edx/cmp $-1,%r13/je @7/cqto/idiv %r13/%1|mov %rdx,%r14/ret"_s;
            return kindsOf(RowTable(listingOf(lines.arg(heatAfter).split(u'/')), {})).contains(RowKind::Fold);
        };
        QVERIFY(!foldsWith(u"40"_s));
        QVERIFY(foldsWith(u"0.2"_s));
    }

    void controlCharactersNeverReachATerminal()
    {
        const RowTable table(listingOf({u"5|inc %eax ; - a.B::\\u001b[2J\x07@1"_s}), {});
        const QString text = rowsAsText(table, {0, 1}).trimmed();
        QVERIFY(text.contains(u"[2J"_s));
        QVERIFY(
            std::ranges::none_of(text, [](QChar character) { return character.category() == QChar::Other_Control; }));
    }

    void searchSeesLabelsAddressesAndHiddenFrames()
    {
        const RowTable table(smallLoop(), {});
        for (const QString& query : {u"INC %ecx"_s, u"l1"_s, u"0x7f0000001004"_s, u"3 instructions"_s})
            QVERIFY2(matchOf(table, 0, 1, query) == Match::Shown, qPrintable(query));
        QCOMPARE(matchOf(table, 0, 1, u"C::run"_s), Match::InHiddenComment);
        QCOMPARE(matchOf(table, 0, 0, u"C::run"_s), Match::None);
        QCOMPARE(matchOf(RowTable(listingOf({u"nop"_s, u"1|inc %eax"_s}), {}), 0, 0, u"padding"_s), Match::Shown);
        QCOMPARE(matchesIn(u"jneL1 jne   l1 jne", u" JNE  L1"), (std::vector<IndexRange>{{6, 14}}));
        QVERIFY(matchesIn(u"a b", u" ").empty());
        for (const Direction direction : {Direction::Forward, Direction::Backward}) {
            QCOMPARE(
                findInText("cmp\n%r10d x; cmp%r10d x; CMP \t %r10d  x; cmp %r10d y", 0, direction, u"cmp %r10d x"_s),
                31U);
            QVERIFY(!findInText("%r10d", 0, direction, u"cmp %r10d"_s));
        }
        QCOMPARE(findInText("ab AB ab", 1, Direction::Forward, u"ab"_s), 3U);
        QCOMPARE(findInText("ab AB ab", 7, Direction::Forward, u"ab"_s), 0U);
        QCOMPARE(findInText("ab AB ab", 0, Direction::Backward, u"ab"_s), 6U);
    }

    void everyInstructionOfEveryLogHasOneRow()
    {
        const QStringList names = everyLog();
        for (const QString& name : names) {
            for (const ForkRef& fork : forksOf(fixture(name))) {
                for (const ListingPtr& listing : listingsOf(fork)) {
                    const RowTable table(listing, {.unit = Unit::Time, .showsAllComments = true});
                    int next = 0;
                    for (int row = 0; row < table.rowCount(); ++row) {
                        const RowRef& ref = table.ref(row);
                        if (ref.kind == RowKind::Instruction || ref.kind == RowKind::Fold)
                            QCOMPARE(ref.instructions.begin, std::exchange(next, ref.instructions.end));
                    }
                    QCOMPARE(next, listing->compilation().all().end);
                    QCOMPARE(rowsAsText(table, {0, table.rowCount()}).count(u'\n'), table.rowCount());
                }
            }
        }
    }
};

const bool isRowsTestRegistered = registerTest<RowsTest>();

} // namespace

} // namespace asmheat::test

#include "rows_test.moc"
