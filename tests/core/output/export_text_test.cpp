#include "core/notes/anchoring.h"
#include "core/output/assembly_text.h"
#include "core/output/export_text.h"
#include "core/output/fact_page_text.h"
#include "core/pages/export_subject.h"
#include "core/pages/overview.h"
#include "core/profile/statistics.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/short_names.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QRegularExpression>
#include <QTest>

namespace asmheat::test {

namespace {

class ExportTextTest : public QObject
{
    Q_OBJECT

    static ListingPtr code()
    {
        return listingOf({u"1|test %eax,%eax"_s, u"je @5"_s, u"20|inc %eax"_s, u"50|js @5"_s, u"5|jne @2"_s, u"ret"_s});
    }

private Q_SLOTS:
    void aGraphAsTextHasNoKeyToItsLines()
    {
        const ListingPtr listing = code();
        const ExportContent content =
            contentOf(DiagramSubject{listing, layOutGraph(listing).value_or(GraphLayout())}, {});
        QVERIFY(content.chapters.front().closing.front().isKey);
        for (const QString& text : {contentAsText(content), contentAsMarkdown(content)})
            QVERIFY2(text.contains(u"Jumps to"_s) && !text.contains(u"Dashed"_s), qPrintable(text));
    }

    void shortNamesKeepWhatDiffers()
    {
        const auto namesOf = [](const QByteArrayList& headers) {
            QStringList names;
            for (const ShortName& name :
                 shortNamesOf(*parsed("# Benchmark: " + headers.join("\n# Benchmark: ") + '\n')))
                names << dotted({name.title, name.detail});
            return names.join(u"; ");
        };
        QCOMPARE(namesOf({"a.Bench.one"}), u"Bench.one"_s);
        QCOMPARE(namesOf({"a.Bench.one\n# Parameters: (n = 1)", "a.Bench.two\n# Parameters: (n = 1)"}), u"one; two"_s);
        QCOMPARE(namesOf({"a.NullJavaBench.get", "a.NullJsonBench.get", "a.NullBench.get"}),
                 u"Java.get; Json.get; get"_s);
        QCOMPARE(
            namesOf({"a.B.m\n# Parameters: (same = 1, size = 8)", "a.B.m\n# Parameters: (same = 1, size = 16000)"}),
            u"m · size=8; m · size=16000"_s);
        QCOMPARE(namesOf({"a.B.m\n# Parameters: (collector = G1)", "a.B.m\n# Parameters: (collector = Shenandoah)"}),
                 u"m · G1; m · Shenandoah"_s);
        QCOMPARE(
            namesOf({"a.B.m\n# Parameters: (kind = OLD, size = 8)", "a.B.m\n# Parameters: (kind = NEW, size = 16)"}),
            u"m · OLD, 8; m · NEW, 16"_s);
    }

    void aColumnOfParametersNamesThoseThatVary()
    {
        const auto names = shortNamesOf(*parsed("# Benchmark: a.B.m\n# Parameters: (kind = OLD, same = 1)\n"
                                                "# Benchmark: a.B.m\n# Parameters: (kind = NEW, same = 1)\n"
                                                "# Benchmark: a.B.other\n# Parameters: (same = 1)\n"));
        QCOMPARE(names[1].parameters, u"kind=NEW"_s);
        QCOMPARE(names[2].parameters, u"same=1"_s);
    }

    void aLambdaIsNamedByItsClass()
    {
        QCOMPARE(shortMethod(Method(u"a.b.C$$Lambda$7.0x0000000800c86b38::apply"_s)),
                 u"C$$Lambda$7.0x0000000800c86b38.apply"_s);
        QCOMPARE(shortMethod(Method(u"a.b.C$$Lambda/0x00007f01::apply"_s)), u"C$$Lambda/0x00007f01.apply"_s);
    }

    void forksAgreeNoMoreCloselyThanTheyWerePrinted()
    {
        const auto overviewWith = [](const QString& score) {
            const QByteArray content = regionText({u"90|inc %eax"_s});
            const LogPtr log = parsed(QString::fromUtf8(runText({content, content}))
                                          .replace(QRegularExpression(uR"([\d.]+(?= ns/op))"_s), score)
                                          .toUtf8());
            return pageAsText(overviewOf(log, 0)).simplified();
        };
        QVERIFY(overviewWith(u"0.250"_s)
                    .contains(u"Both forks ran the same hot code. Forks of one shape agree within 0.4%."_s));
        QVERIFY(overviewWith(u"0.002"_s).contains(u"too few digits"_s));
    }

    void aFailedForkIsNotToldToPrintMore()
    {
        const QByteArray run = runText({regionText({u"90|inc %eax"_s}), regionText({u"1|inc %eax"_s})});
        const auto overview = [](const LogPtr& log) { return pageAsText(overviewOf(log, 0)); };
        QVERIFY(overview(parsed(run)).contains(u"No shape is given"_s));
        const QString failed = overview(parsed(QByteArray(run).replace("20.100 ns/op", "<failure>")));
        QVERIFY(failed.contains(u"Fork 2 failed."_s) && !failed.contains(u"No shape is given"_s));
    }

    void listedCodeHasTheHeatOfAllItsRegions()
    {
        const LogPtr log = parsed(regionText({u"60|inc %eax"_s}) + regionText({u"35|inc %ebx"_s}, 2, 50));
        const QString listed = pageAsText(overviewOf(log, 0)).section(u"Listed code"_s, 1);
        QVERIFY2(listed.contains(u"95.00%"_s), qPrintable(listed));
    }

    void aLoopAsAssemblyHasLabelsForAddresses()
    {
        const QString text = assemblyOf(*code(), {2, 5}).value();
        QVERIFY2(text.contains(
                     QRegularExpression(uR"(\.(L\d+):\n +inc %eax\n +js \.Loutside\n +jne \.\1\n\.Loutside:\n$)"_s)),
                 qPrintable(text));
        QVERIFY(assemblyOf(*listingOf({u"inc %eax"_s, u"(bad)"_s, u"90|jmp @0"_s}), {0, 3})
                    .error()
                    .cause.contains(u"could not decode"_s));
        const ListingPtr cut = listingOf({u"90|movsxd %edx,%rcx"_s, u"movabs $0x7ffc0"_s});
        QVERIFY(assemblyOf(*cut, {0, 1}).value().contains(u"movslq %edx,%rcx"_s));
        QVERIFY(assemblyOf(*cut, {0, 2}).error().cause.contains(u"ends within"_s));
    }

    void markdownMakesNoMentionOrLink()
    {
        ExportContent content = contentOf(CodeSubject{{code()}}, {});
        content.chapters.front().lead.title = u"@someone fixes #12 at www.example.org"_s;
        QVERIFY(contentAsMarkdown(content).startsWith(u"### `@someone` fixes `#12` at `www.example.org`"_s));
        QVERIFY(!printable(u"a\u202eb"_s).contains(QChar(0x202e)));
    }

    void textNamesItsSourceAndDrawsArrows()
    {
        const QString text = contentAsText(contentOf(CodeSubject{{code()}}, {}));
        QVERIFY2(text.contains(u"org.example.Bench.run · Fork 1 · 10.000 ns/op · JVM not named in the log"_s),
                 qPrintable(text));
        QVERIFY2(text.contains(QRegularExpression(u"╭> 1008.*\n.*├│─ 100c.*\n.*│╰─ 1010.*\n.*╰─> 1014"_s)),
                 qPrintable(text));
    }

    void anExcerptTurnsJumpsThatLeaveItIntoStubs()
    {
        const RowTable table(code(), {.only = IndexRange{2, 5}});
        QCOMPARE(table.rowOf(0), -1);
        QCOMPARE(table.row(table.rowOf(3)).shortArrow, ShortArrow::Down);
        QCOMPARE(table.lanes().size(), 1);
    }

    void markdownKeepsMarkupLiteral()
    {
        const ListingPtr listing = code();
        const Note note{u"a"_s, anchorAt(listing->fork(), listing->code(), {2, 3}), u"```` <b>x</b>"_s};
        ExportContent content = contentOf(CodeSubject{{listing}}, {.notes = {{listing->fork().log, {note}}}});
        content.chapters.front().lead.title = u"A.<init> *a_b* [x](y) &amp;"_s;
        const QString text = contentAsMarkdown(content);
        QVERIFY2(text.startsWith(uR"(### A.\<init\> \*a\_b\* \[x\](y) \&amp;)"_s), qPrintable(text));
        QVERIFY(text.contains(u"`````text\n"_s));
        QVERIFY(text.contains(note.text));
    }

    void listedFoldsHoldEveryInstructionOnce()
    {
        for (const auto all = everyLog().filter(u"pair-"_s); const QString& name : all) {
            const ListingPtr listing = firstListing(fixture(name));
            const RowTable table(listing, {.listsFoldedRows = true});
            int next = 0;
            for (int row = 0; row < table.rowCount(); ++row) {
                if (table.ref(row).kind == RowKind::Instruction)
                    QCOMPARE(table.ref(row).instructions.begin, next++);
                if (table.ref(row).kind == RowKind::Fold)
                    QCOMPARE(table.ref(row + table.ref(row).listedRows).instructions.end,
                             table.ref(row).instructions.end);
            }
            QCOMPARE(next, listing->compilation().all().size());
        }
    }
};

const bool isExportTextTestRegistered = registerTest<ExportTextTest>();

} // namespace

} // namespace asmheat::test

#include "export_text_test.moc"
