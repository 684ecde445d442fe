#include "core/pages/graph_layout.h"
#include "core/profile/line_heat.h"
#include "core/profile/source_finder.h"
#include "core/support/files.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

namespace asmheat::test {

namespace {

class ExplainingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:

    void anInstructionCountsForTheNextComment()
    {
        const ListingPtr listing =
            listingOf({u"10|inc %eax"_s, u"20|inc %ebx ; - a.B::inner@1 (line 7)\n ; - a.A::outer@2 (line 3)"_s,
                       u"5|inc %ecx ; - a.A::outer@4 (line 4)"_s, u"1|ret"_s});
        QCOMPARE(listing->inlining().framesOf(0).front().line, 7);
        // The samples on an instruction are blamed on the one before.
        QCOMPARE(linesOf(profileOf(listing->fork()).attribution, u"a/A"_s).at(3).heat, 35);
    }

    void everyGraphHasItsBlocksApartAndItsEdgesOnThem()
    {
        for (const auto names = everyLog(); const QString& name : names) {
            const auto fork = Place{fixture(name)}.resolved().forkRef();
            for (const ListingPtr& listing : fork ? listingsOf(*fork) : std::vector<ListingPtr>()) {
                const GraphLayout layout = layOutGraph(listing).value_or(GraphLayout());
                QCOMPARE(layout.nodes.size(), listing->code().graph.blocks.size());
                // In any other order, the layout depends on where Graphviz's strings lie in memory.
                QCOMPARE(
                    mapped(layout.loops, [](const auto& box) { return box.title.section(u" · "_s, 0, 0); }),
                    mapped(listing->code().forest.loops, [&](const Loop& loop) { return listing->loopName(loop); }));
                for (const GraphLayout::Node& node : layout.nodes)
                    QCOMPARE(std::ranges::count_if(
                                 layout.nodes, [&node](const auto& other) { return other.area.intersects(node.area); }),
                             1);
                for (const GraphLayout::Edge& edge : layout.edges)
                    QVERIFY2(!edge.curve.empty() &&
                                 layout.nodes[edge.to].area.adjusted(-1, -1, 1, 1).contains(edge.curve.back()),
                             qPrintable(name));
            }
        }
    }

    void sourcesAreFoundByPackage()
    {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkpath(u"src/main/java/a/b"_s));
        QVERIFY(writeFile(folder.filePath(u"src/main/java/a/b/C.java"_s), "package a.b;\njava"));
        QVERIFY(writeFile(folder.filePath(u"src/C.java"_s), "package other;\nwrong"));
        QVERIFY(writeFile(folder.filePath(u"src/Tools.kt"_s), "package a.b\nkotlin"));
        const QString zip = writeZipOf(folder.filePath(u"src.zip"_s),
                                       {{u"java.base/java/lang/String.java"_s, "package java.lang;\nzipped"}});

        const QStringList places{folder.path(), zip};
        const auto lastLineOf = [&places](const QString& method) {
            return findSource(Method(method).sourceStem(), places).value_or(SourceFile()).lines.value(1);
        };
        QCOMPARE(lastLineOf(u"a.b.C$Inner::run"_s), u"java"_s);
        QCOMPARE(lastLineOf(u"a.b.ToolsKt::run"_s), u"kotlin"_s);
        QCOMPARE(lastLineOf(u"java.lang.String::equals"_s), u"zipped"_s);
        const QString missing = findSource(Method(u"x.Y::run"_s).sourceStem(), places).error_or(Error()).text();
        QVERIFY(missing.contains(u"x/Y.java"_s) && missing.contains(zip));

        QVERIFY(QFile::resize(zip, zip.size() / 2));
        QCOMPARE(findSource(Method(u"a.b.C::run"_s).sourceStem(), {zip, folder.path()})->lines.value(1), u"java"_s);
        QVERIFY(findSource(Method(u"java.lang.String::equals"_s).sourceStem(), places)
                    .error_or(Error())
                    .cause.contains(u"damaged"_s));
    }
};

const bool isExplainingTestRegistered = registerTest<ExplainingTest>();

} // namespace

} // namespace asmheat::test

#include "explaining_test.moc"
