#include "core/changes/source_edit.h"
#include "core/output/comparison_text.h"
#include "core/pages/changes_page.h"
#include "core/read/load.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <rapidcheck.h>

#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class SourceEditTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void commentsAndAMovedMethodAreNoEdit()
    {
        const QByteArray one = "    int one() {\n        return 1;\n    }\n";
        const QByteArray two = "    int two() {\n        return 2; // why\n    }\n";
        const auto isCosmetic = [&](const QByteArray& body) {
            return SourceEdit(u"A.java"_s, "class A {\n" + one + two + "}\n", "class A {\n" + body + "}\n").isCosmetic;
        };
        QVERIFY(isCosmetic("    /** Two. */\n" + two + '\n' + one));
        QVERIFY(!isCosmetic(QByteArray(one).replace('1', '2') + QByteArray(two).replace('2', '1')));
    }

    void onlyMethodsMayChangePlaces_data()
    {
        QTest::addColumn<QString>("frame");
        QTest::addColumn<QString>("member");
        QTest::addColumn<bool>("isCosmetic");
        const QString plain = u"class A { %1 %2 }"_s;
        QTest::newRow("throws") << plain << u"int f%1() throws Exception { return %1; }"_s << true;
        QTest::newRow("annotated") << plain << uR"(@Fork(value = 1, jvmArgs = {"-x"}) void f%1() {})"_s << true;
        QTest::newRow("nested") << u"class A { @State(Scope.Thread) static class B { %1 %2 } }"_s << u"void f%1() {}"_s
                                << true;
        QTest::newRow("of an enum") << u"enum A { X, Y; %1 %2 }"_s << u"void f%1() {}"_s << true;
        QTest::newRow("fields") << plain << uR"(@Param({"1"}) int f%1;)"_s << false;
        QTest::newRow("anonymous classes") << plain << u"Object f%1 = new Object() {};"_s << false;
        QTest::newRow("initialisers") << plain << u"static { run(%1); }"_s << false;
        QTest::newRow("statements") << u"class A { void f() { %1 %2 } }"_s << u"if (a%1) { run(); }"_s << false;
        QTest::newRow("constants") << u"enum A { %1, %2 }"_s << u"X%1(1) {}"_s << false;
    }

    void onlyMethodsMayChangePlaces()
    {
        QFETCH(const QString, frame);
        QFETCH(const QString, member);
        QTEST(SourceEdit(u"A.java"_s, frame.arg(member.arg(1), member.arg(2)).toUtf8(),
                         frame.arg(member.arg(2), member.arg(1)).toUtf8())
                  .isCosmetic,
              "isCosmetic");
    }

    void partnersAreEqualLinesThatNameEachOther()
    {
        QVERIFY(rc::check([] {
            const auto anyText = [] {
                QByteArray text;
                for (const int number : *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 9)))
                    text += "call" + QByteArray::number(number) + "();\n";
                return text;
            };
            const SourceEdit edit(u"A.java"_s, anyText(), anyText());
            for (const int line : indicesOf(edit.partners.left)) {
                if (const auto partner = edit.partners.left[line])
                    RC_ASSERT(edit.lines.left[line] == edit.lines.right[*partner] &&
                              edit.partners.right[*partner] == line);
            }
        }));
    }

    void aClassThatSharesAFileIsInItsEdit()
    {
        const SourceEdit edit(u"sources/a/A.java"_s, "package a;\nclass A {}\nfinal class B {}\n", {});
        QVERIFY(edit.holds(Method::java(u"a.B"_s, u"run"_s)) && !edit.holds(Method::java(u"b.B"_s, u"run"_s)));
    }

    void thePageShowsTheEditedLineWithItsTime()
    {
        const QTemporaryDir folder;
        ZipEntries entries = entriesOfZip(storedProgram());
        entries[u"sources/programs/Split.java"_s].replace("% divisor", "/ divisor");
        const QString text = changesAsText(ChangesPage(compareLogs(
            loadLog(storedProgram()).value(), loadLog(writeZipOf(folder.filePath(u"b.asmheat"_s), entries)).value())));
        QVERIFY2(text.contains(QRegularExpression(uR"(\d\.\d+ .*% divisor;\n.*\d\.\d+ .*/ divisor;)"_s)),
                 qPrintable(text));
    }
};

const bool isSourceEditTestRegistered = registerTest<SourceEditTest>();

} // namespace

} // namespace asmheat::test

#include "source_edit_test.moc"
