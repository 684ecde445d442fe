#include "core/read/load.h"
#include "core/read/text/source.h"
#include "core/support/files.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class SavedFilesTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    Result<LogPtr> together(const QByteArray& run, const QByteArray& saved) const
    {
        const QString path = m_folder.filePath(u"saved"_s);
        return writeFile(path, saved).and_then([&] { return parseLog(u"run.log"_s, run, {.savedFiles = {path}}); });
    }

    bool isRefused(const QByteArray& run, const QByteArray& saved) const
    {
        return together(run, saved).error_or(Error()).cause.contains(u"not from the run"_s);
    }

    /// The tail of its `movabs` reads as other instructions.
    static QByteArray tail()
    {
        return "  0x00007f0000001004: 33c0 33c0 | 33c0 ffc0\n  0x00007f000000100c: ffc0 ffc0\n"
               "  0x00007f0000001010: 4883 c420 | 5dc3\n";
    }

    static QByteArray hotSpotLog()
    {
        return " <hotspot_log version='160 1'>\n (17) for linux-amd64 JRE\n Compiled method (c2) 1 7 4 a.A::f (1 "
               "bytes)\n"
               " [Entry Point]\n  0x00007f0000001000: 48b8 0000\n" +
               tail() + " </hotspot_log>\n";
    }

    static QByteArray reportOf(const QByteArray& body)
    {
        return "PrintAssembly processed: 4 total address lines.\nPerf output processed (skipped 0.000 seconds):\n"
               " Column 1: cpu-clock (10 events)\n\n" +
               body;
    }

    static QByteArray rule() { return QByteArray(100, '.') + '\n'; }

    static QByteArray nativeRun()
    {
        return reportOf("....[Hottest Regions]" + rule() + "  70.00%  libjvm.so  f\n  30.00%  libc.so.6  g\n" + rule() +
                        " 100.00%  <totals>\n\n....[Distribution by Source]" + rule() +
                        "  70.00%  libjvm.so\n  30.00%  libc.so.6\n" + rule() + " 100.00%  <totals>\n");
    }

private Q_SLOTS:
    void aSavedLogWithoutHeatStillTakesTheSamples()
    {
        const QTemporaryDir folder;
        const QString cold = folder.filePath(u"cold.log"_s);
        const QByteArray text = decodeText(contentsOf(fixturePath(u"nohsdis-jdk25-saved.hotspot.log.xz"_s)))->bytes;
        const QRegularExpression heat(uR"(^ *[\d.]+%)"_s, QRegularExpression::MultilineOption);
        QVERIFY(writeFile(cold, QString::fromUtf8(text).remove(heat).toUtf8()));
        const auto log = loadLog(fixturePath(u"nohsdis-jdk25-saved.log"_s),
                                 {.savedFiles = {cold, fixturePath(u"nohsdis-jdk25-saved.perf.xz"_s)}});
        const Region& region = log.value()->benchmarks.front().forks.front().report->regions.front();
        QCOMPARE_GE(valueOf(region.heatOfLines()), 0.99 * valueOf(region.total));
    }

    void codeIsKnownByItsBytesAndCompileId()
    {
        const QByteArray run =
            reportOf("....[Hottest Region 1]" + rule() + "c2, level 4, a.A::f, version 1, compile id 7\n\n" + tail() +
                     rule() + "  90.00%  <total for region 1>\n")
                .replace("4 total", "99 total");
        const LogPtr log = together(run, hotSpotLog()).value();
        QCOMPARE(forkOf(log).report().regions[0].instructions.front().address, firstAddress + 10);
        QVERIFY(isRefused(run, hotSpotLog().replace("33c0 ffc0", "33c0 ffc1")));
        QVERIFY(isRefused(run, hotSpotLog().replace(" 1 7 4 ", " 1 8 4 ")));
        QVERIFY(isRefused(run, hotSpotLog().replace("0x00007f0", "0x00007e0")));
    }

    void aRunWithoutCodeKnowsItsLogByTheNumberOfAddresses()
    {
        QVERIFY(together(nativeRun(), hotSpotLog()));
        QVERIFY(together(nativeRun().replace("4 total", "5 total"), hotSpotLog() + "  0x00007f0000002000\n"));
        QVERIFY(isRefused(nativeRun().replace("4 total", "5 total"), hotSpotLog()));
    }

    void aRunWithoutCodeKnowsItsSamplesByTheirLibraries()
    {
        const QByteArray jvm = " 1.000000: cpu-clock: 7f0000100000 f(int) (/opt/jdk/lib/libjvm.so)\n";
        const QByteArray libc = " 2.000000: cpu-clock: 7f0000900000 g (/usr/lib/libc.so.6)\n";
        QVERIFY(together(nativeRun(), jvm.repeated(7) + libc.repeated(9)));
        QVERIFY(together(nativeRun().replace("libc.so.6", ""), jvm.repeated(7) + libc.repeated(9)));
        QVERIFY(isRefused(nativeRun(), jvm.repeated(4) + libc.repeated(9)));
    }
};

const bool isSavedFilesTestRegistered = registerTest<SavedFilesTest>();

} // namespace

} // namespace asmheat::test

#include "saved_files_test.moc"
