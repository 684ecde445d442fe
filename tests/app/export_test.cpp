#include "app/session/settings.h"
#include "core/notes/anchoring.h"
#include "core/notes/note_file.h"
#include "core/support/files.h"
#include "core/wording/names.h"
#include "tests/app/program.h"
#include "tests/app/test_window.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "widgets/export/export_dialog.h"
#include "widgets/export/picture_view.h"
#include "widgets/export/svg.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFile>
#include <QPainter>
#include <QPlainTextEdit>
#include <QSettings>
#include <QStatusBar>
#include <QTest>
#include <QXmlStreamReader>

namespace asmheat::test {

namespace {

class ExportTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString path(const QString& name) const { return m_folder.filePath(name); }

    QString written(const QString& name, const QByteArray& bytes) const
    {
        return writeFile(path(name), bytes) ? path(name) : QString();
    }

    static QString markup() { return u"<b>&amp; \"x\"</b>"_s; }

    /// A log with an `<init>` frame, and beside it a note that holds markup.
    QString annotatedLog() const
    {
        const QByteArray text =
            runText({regionText({u"5|inc %eax ; - a.B::&lt;init&gt;@1 (line 3)"_s, u"60|jne @0"_s})});
        const QString log = written(u"annotated.log"_s, text);
        const ListingPtr listing = firstListing(parsed(text));
        const std::array edits{
            NoteEdit{std::nullopt, Note{u"a"_s, anchorAt(listing->fork(), listing->code(), {0, 2}), markup()}}};
        return saveEdits(notesPathFor(log), edits) ? log : QString();
    }

    static QString textOfSvg(const QByteArray& svg)
    {
        QXmlStreamReader reader(svg);
        reader.readNextStartElement();
        const QString text = reader.readElementText(QXmlStreamReader::IncludeChildElements);
        return reader.hasError() ? QString() : text;
    }

private Q_SLOTS:
    void everyLogWithCodeExportsInEveryFormat()
    {
        for (const auto all = everyLog(); const QString& name : all) {
            const LogPtr log = fixture(name);
            const auto fork = Place{log}.resolved().forkRef();
            const std::vector<ListingPtr> listings = fork ? listingsOf(*fork) : std::vector<ListingPtr>();
            if (listings.empty())
                continue;
            for (const Format format : {Format::Png, Format::Svg, Format::Html, Format::Text, Format::Markdown}) {
                const ExportSubject subject = format == Format::Html
                                                  ? ExportSubject(LogSubject{log, {fork->benchmarkIndex}})
                                                  : CodeSubject{listings};
                const auto bytes = Exporter(subject, {.format = format, .scale = 0.5}).bytes();
                QVERIFY2(bytes && bytes->size() > 200, qPrintable(name));
                QVERIFY2(format != Format::Svg || textOfSvg(*bytes).contains(benchmarkTitle(fork->benchmark())),
                         qPrintable(name));
            }
        }
    }

    void theSameInputGivesTheSameBytes()
    {
        // A comparison is no assembly.
        for (const QStringView extension : std::span(extensions).first(std::to_underlying(Format::Assembly))) {
            const QString out = path(u"same."_s + extension.toString());
            const QStringList command{u"export"_s, fixturePath(u"pair-gc-barrier-a.log"_s),
                                      fixturePath(u"pair-gc-barrier-b.log"_s), u"-o"_s, out};
            QCOMPARE(runAsmheat(command).status, 0);
            const QByteArray first = contentsOf(out);
            QCOMPARE(runAsmheat(command).status, 0);
            QVERIFY(!first.isEmpty() && contentsOf(out) == first);
        }
    }

    void markupStaysText()
    {
        const QString log = annotatedLog();
        for (const QString& format : {u"svg"_s, u"html"_s, u"txt"_s, u"md"_s}) {
            QString text = runAsmheat({u"export"_s, log, u"-o"_s, u"-"_s, u"--format"_s, format}).out;
            if (format == u"svg")
                text = textOfSvg(text.toUtf8());
            for (const QString& literal : {markup(), u"B.<init>:3"_s}) {
                QVERIFY2(text.contains(format == u"html" ? literal.toHtmlEscaped() : literal), qPrintable(format));
                QVERIFY(format != u"html" || !text.contains(literal));
            }
        }
    }

    void namesStayText()
    {
        const LogPtr log = fixture(u"names-unicode-html.log"_s);
        const auto exported = [&log](Format format) {
            return Exporter(CodeSubject{{firstListing(log)}}, {.format = format}).bytes().value_or(QByteArray());
        };
        const QString name = uR"(größe label=<b>a & "b"</b>)"_s;
        QVERIFY(exported(Format::Text).contains(name.toUtf8()));
        QVERIFY(exported(Format::Html).contains(name.toHtmlEscaped().toUtf8()));
        QVERIFY(exported(Format::Markdown).contains(R"(größe label=\<b\>a \& "b"\</b\>)"));
        QVERIFY(textOfSvg(exported(Format::Svg)).contains(name));
    }

    void svgTextKeepsItsWidthInAnyFont()
    {
        const Appearance appearance(CodeTheme(defaultTheme(false)), 0);
        const QString words = u"a <b> & c"_s;
        for (const QFont& font : {appearance.codeFont, appearance.strongCodeFont, appearance.textFont,
                                  appearance.titleFont, appearance.tagFont}) {
            const Picture picture{{200, 40}, [&](QPainter& painter, QRectF) {
                                      painter.setFont(font);
                                      painter.drawText(QPointF(0, 20), words);
                                  }};
            QXmlStreamReader reader(svgOf(picture, {}, appearance));
            while (!reader.atEnd() && reader.name() != u"text")
                reader.readNext();
            const QXmlStreamAttributes attributes = reader.attributes();
            QCOMPARE(attributes.value("textLength"), fixed(QFontMetricsF(font).horizontalAdvance(words), 2));
            QVERIFY(attributes.value("font-family")
                        .endsWith(font.family() == appearance.codeFont.family() ? u"monospace"_s : u"sans-serif"_s));
            QCOMPARE(reader.readElementText(), words);
        }
    }

    void scaleMultipliesThePixels()
    {
        const auto sizeAt = [this](const QString& scale) {
            runAsmheat({u"export"_s, annotatedLog(), u"-o"_s, path(u"a.png"_s), u"--scale"_s, scale});
            return QImage(path(u"a.png"_s)).size();
        };
        QVERIFY(!sizeAt(u"1"_s).isEmpty());
        QCOMPARE(sizeAt(u"2"_s), sizeAt(u"1"_s) * 2);
    }

    void anImageTooTallIsRefusedWithAWayOut()
    {
        const QString log = written(u"tall.log"_s, runText({regionText(QStringList(3000, u"0.03|inc %eax"_s))}));
        const QString out = written(u"tall.png"_s, "before");
        const Outcome outcome = runAsmheat({u"export"_s, log, u"-o"_s, out});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.err.contains(u"export HTML"_s));
        QCOMPARE(contentsOf(out), "before");
        QCOMPARE(runAsmheat({u"export"_s, log, u"-o"_s, out, u"--range"_s, u"1000:1040"_s}).status, 0);
    }

    void failedWritesAndInputsAreRefused()
    {
        const QString log = written(u"run.txt"_s, runText({regionText({u"5|inc %eax"_s})}));
        const QByteArray before = contentsOf(log);
        QVERIFY(QFile::link(log, path(u"link.txt"_s)));
        for (const QString& out : {log, path(u"link.txt"_s), path(u"missing/a.txt"_s)}) {
            const Outcome outcome = runAsmheat({u"export"_s, log, u"-o"_s, out});
            QCOMPARE(outcome.status, 1);
            QVERIFY(outcome.err.contains(out));
        }
        QCOMPARE(contentsOf(log), before);
        QCOMPARE(runAsmheat({u"export"_s, log, u"-o"_s, path(u"a.pdf"_s)}).status, 2);
        QCOMPARE(runAsmheat({u"export"_s, log, u"-o"_s, path(u"a.md"_s), u"--loop"_s, u"L9"_s}).status, 2);
    }

    void noOtherLogOrNotesFileIsReplaced()
    {
        const QByteArray run = runText({regionText({u"5|inc %eax"_s})});
        const QString notes = written(u"kept.json"_s, contentsOf(fixturePath(u"../stored/notes-1.json"_s)));
        for (const QString& kept :
             {written(u"other.txt"_s, run), written(u"late.md"_s, QByteArray("words\n").repeated(400'000) + run), notes,
              written(u"saved.txt"_s, contentsOf(fixturePath(u"nohsdis-jdk25-saved.perf.xz"_s))),
              written(u"damaged.log.notes.json"_s, "[")}) {
            const QByteArray before = contentsOf(kept);
            const Outcome outcome = runAsmheat(
                {u"export"_s, written(u"a.log"_s, run), u"--no-notes"_s, u"--format"_s, u"txt"_s, u"-o"_s, kept});
            QVERIFY2(outcome.status == 1 && outcome.err.contains(u"never replaces"_s), qPrintable(kept));
            QCOMPARE(contentsOf(kept), before);
        }
    }

    void anEarlierExportIsReplaced()
    {
        for (const QString& log :
             {u"pair-inline-a.log"_s, u"print-assembly-binutils-jdk17.log"_s, u"events-three.log"_s}) {
            for (const QString& name : {u"again.txt"_s, u"again.md"_s, u"again.html"_s, u"again.svg"_s}) {
                for (int round = 0; round < 2; ++round) {
                    const Outcome outcome = runAsmheat(
                        {u"export"_s, fixturePath(log), u"--all-comments"_s, u"--no-fold"_s, u"-o"_s, path(name)});
                    QVERIFY2(outcome.status == 0, qPrintable(log + outcome.err));
                }
            }
        }
    }

    void notesComeFromTheFileThatTheWindowRemembers()
    {
        const QString log = written(u"read-only.log"_s, runText({regionText({u"5|inc %eax"_s, u"5|add %ecx,%ebx"_s})}));
        QSettings store(u"asmheat"_s, u"asmheat"_s);
        Settings(store).setNotesPath({}, QFileInfo(log).canonicalFilePath(), fixturePath(u"../stored/notes-1.json"_s));
        store.sync();
        const Outcome outcome = runAsmheat({u"export"_s, log, u"--format"_s, u"txt"_s, u"-o"_s, u"-"_s});
        store.remove("notes");
        QVERIFY(outcome.out.contains(u"» é"_s));
    }

    void theDialogPreviewsAndSaves()
    {
        const TestWindow window;
        window.main().session().open({annotatedLog()});
        window.settle();
        window.press(Qt::Key_E, Qt::ControlModifier);
        auto& dialog = window.child<ExportDialog>();
        const double height = window.child<PictureView>().picture().size.height();
        QCOMPARE_GT(height, 100);

        QTest::keyClicks(dialog.findChildren<QComboBox*>().at(1), u"Plain"_s);
        window.settle();
        const QString preview = dialog.findChild<QPlainTextEdit*>()->toPlainText();
        QVERIFY(preview.contains(markup()));
        dialog.saveTo(notesPathFor(annotatedLog()));
        window.settle();
        QVERIFY(window.visibleText().contains(u"never replaces"_s));
        dialog.saveTo(path(u"dialog.txt"_s));
        // A new preview must not cancel the writing.
        QTest::keyClick(dialog.findChildren<QComboBox*>().at(1), Qt::Key_Down);
        window.settle();
        QVERIFY(window.main().statusBar()->currentMessage().startsWith(u"Exported to"_s));
        QCOMPARE(QString::fromUtf8(contentsOf(path(u"dialog.txt"_s))), preview);
    }

    void copyingNeedsNoDialog()
    {
        TestWindow window;
        window.open(runText({regionText({u"5|inc %eax"_s, u"9|inc %ebx"_s, u"5|inc %ecx"_s})}));
        window.press(Qt::Key_Down, Qt::ShiftModifier);
        window.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        const QString text = QApplication::clipboard()->text();
        QVERIFY(text.contains(u"Fork 1"_s) && text.contains(u"%ecx"_s) && !text.contains(u"%eax"_s));
        window.press(Qt::Key_I, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE_GT(QApplication::clipboard()->image().height(), 100);
    }
};

const bool isExportTestRegistered = registerTest<ExportTest>();

} // namespace

} // namespace asmheat::test

#include "export_test.moc"
