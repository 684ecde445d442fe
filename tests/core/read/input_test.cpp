#include "core/read/load.h"
#include "core/read/text/source.h"
#include "core/support/files.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <rapidcheck.h>

#include <QJsonArray>
#include <QStringEncoder>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class InputTest : public QObject
{
    Q_OBJECT

    /// What no way of saving a log may change. Heat that is uncertain in `reference` is left out.
    static QStringList factsOf(const LogPtr& log, const LogPtr& reference)
    {
        QStringList facts;
        for (const auto& [fork, referenceFork] : std::views::zip(forksOf(log), forksOf(reference))) {
            facts << u"%1 fork %2 scores %3"_s.arg(fork.benchmark().name,
                                                   QString::number(fork.fork().number.value_or(0)),
                                                   QString::number(fork.fork().score.value_or(0)));
            for (const auto& [region, referenceRegion] :
                 std::views::zip(fork.report().regions, referenceFork.report().regions)) {
                facts << u"%1 %2 has %3 and %4"_s.arg(region.origin.source, region.origin.method.printed(),
                                                      QString::number(region.instructions.size()),
                                                      QString::number(valueOf(region.total)));
                for (int index = 0;
                     index < std::min(countOf(region.instructions), countOf(referenceRegion.instructions)); ++index) {
                    QString fact = hexText(region.instructions[index].address) + u' ' +
                                   toText(region.instructions[index].text).simplified();
                    for (int event = 0;
                         event < region.heat.events() && !referenceRegion.instructions[index].heatUncertain; ++event)
                        fact += u' ' + QString::number(region.heat.at(index, event).value_or(-1));
                    facts << fact;
                }
            }
            facts << QString::number(fork.report().regions.size());
        }
        return facts << QString::number(forksOf(log).size());
    }

    static void addRecordedLogs()
    {
        QTest::addColumn<QByteArray>("clean");
        QTest::newRow("example") << contentsOf(u":/logs/g1.log"_s);
        for (const auto all = everyLog(u"recorded/"_s); const QString& path : all)
            QTest::newRow(qPrintable(path)) << contentsOf(path);
    }

private Q_SLOTS:
    void aFileOfManyChunksIsReadWhole()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"large.log"_s);
        QByteArray numbers;
        for (int number = 0; numbers.size() < 13 << 20; ++number)
            numbers += QByteArray::number(number);
        for (const int size : {(4 << 20) - 1, 4 << 20, (12 << 20) + 1}) {
            QVERIFY(writeFile(path, numbers.first(size)));
            QVERIFY(readBytes(path, ignoreProgress) == numbers.first(size));
        }
    }

    void wrappersAreFoundAnywhereInALargeLog()
    {
        const QByteArray run = runText({regionText({u"5|inc %eax"_s, u"50|jne @0"_s})});
        const QByteArray many = run.repeated((1 << 20) / run.size());
        const LogPtr clean = parsed(many + run + run);
        for (const QByteArray& end : {QByteArray(run).replace("inc", "\x1b[1minc\x1b[0m") + run,
                                      QByteArray(run).replace("  ", " \xc2\xa0") + run, (run + run).simplified()})
            QCOMPARE(factsOf(parsed(many + end), clean), factsOf(clean, clean));
    }

    void collapsingChangesNothing_data() { addRecordedLogs(); }

    void collapsingChangesNothing()
    {
        QFETCH(const QByteArray, clean);
        const LogPtr collapsed = parsed(clean.simplified());
        QCOMPARE(factsOf(collapsed, collapsed), factsOf(parsed(clean), collapsed));
    }

    void encodingAndLineEndsChangeNothing_data() { addRecordedLogs(); }

    void encodingAndLineEndsChangeNothing()
    {
        QFETCH(const QByteArray, clean);
        const QJsonObject expected = dumpOf(parsed(clean));
        QCOMPARE(dumpOf(parsed(QByteArray(clean).replace("\n", "\r\n"))), expected);
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE})
            QCOMPARE(dumpOf(parsed(
                         QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(QString::fromUtf8(clean)))),
                     expected);
    }

    void collapsedAndOrdinaryLogsShareAFile()
    {
        const QByteArray clean = contentsOf(u":/logs/g1.log"_s);
        const LogPtr mixed = parsed(clean + clean.simplified() + '\n' + clean);
        QCOMPARE(factsOf(mixed, mixed), factsOf(parsed(clean.repeated(3)), mixed));
    }

    void aLogCutAtAnyByteHoldsAPrefixOfItsInstructions()
    {
        const QByteArray clean = contentsOf(u":/logs/g1.log"_s);
        const auto addressesOf = [](const LogPtr& log) {
            std::vector<Address> addresses;
            for (const ForkRef& fork : forksOf(log)) {
                for (const Region& region : fork.report().regions)
                    std::ranges::transform(region.instructions, std::back_inserter(addresses), &Instruction::address);
            }
            return addresses;
        };
        const std::vector<Address> all = addressesOf(parsed(clean));
        QVERIFY(rc::check([&] {
            const QByteArray text = *rc::gen::arbitrary<bool>() ? clean : clean.simplified();
            const auto log =
                parseLog(u"cut.log"_s, text.first(*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size()))));
            if (!log)
                return;
            const std::vector<Address> some = addressesOf(*log);
            RC_ASSERT(std::ranges::mismatch(some, all).in1 == some.end());
            RC_ASSERT(!dumpOf(*log).isEmpty());
        }));
    }
};

const bool isInputTestRegistered = registerTest<InputTest>();

} // namespace

} // namespace asmheat::test

#include "input_test.moc"
