#include "core/read/load.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <rapidcheck.h>

#include <QJsonArray>
#include <QStringEncoder>
#include <QTest>

namespace asmheat::test {

namespace {

class WrappersTest : public QObject
{
    Q_OBJECT

    static QJsonArray modelOf(const QByteArray& text) { return dumpOf(parsed(text)).value("benchmarks"_L1).toArray(); }

    static QByteArray someLog()
    {
        static const QStringList paths = everyLog(u"recorded/"_s);
        const QByteArray text = contentsOf(paths[*rc::gen::resize(100, rc::gen::inRange(0, countOf(paths)))]);
        RC_PRE(parseLog({}, text).has_value());
        return text;
    }

    static QByteArray prefixed(const QByteArray& text, const QByteArray& prefix, bool dropsTrailingBlanks)
    {
        QByteArrayList lines = text.chopped(1).split('\n');
        for (const int index : indicesOf(lines)) {
            lines[index].prepend(QByteArray(prefix).replace("NN", QByteArray::number(index)));
            while (dropsTrailingBlanks && lines[index].endsWith(' '))
                lines[index].chop(1);
        }
        return lines.join('\n') + '\n';
    }

private Q_SLOTS:
    void wrappingChangesNothing()
    {
        QVERIFY(rc::check([] {
            const QByteArray clean = someLog();
            RC_PRE(clean.endsWith('\n'));
            const QByteArray prefix = *rc::gen::element(
                "[info] ", "[INFO] ", "> ", ">> ", " * ", "  // ", "2026-01-02T03:04:05.NNZ ", "build\tRun\t12:00:NN ",
                "\x1b[0m[\x1b[32minfo\x1b[0m] \x1b[0m", "#12 NN.5 ", "12:01:NN.120 [QUIET] [system.out] ", "    ", "");
            QByteArray text = prefixed(clean, prefix, *rc::gen::arbitrary<bool>());
            if (*rc::gen::arbitrary<bool>())
                text.replace("\n", "\r\n");
            if (*rc::gen::arbitrary<bool>())
                text = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)
                           .encode(QString::fromUtf8(text));
            RC_ASSERT(modelOf(text) == modelOf(clean));
        }));
    }

    void aQuotedFragmentAmongOtherWordsIsRead()
    {
        const QByteArray fragment =
            "  12.50%  0x00007f0000001000: inc %eax\n          0x00007f0000001004: jne 0x00007f0000001000\n";
        for (const QByteArray& text :
             {"Hello,\n\n" + prefixed(fragment, "> ", true) + "\nWhy?\n", "```asm\n" + fragment + "```\n"}) {
            const ListingPtr listing = firstListing(parsed(text));
            QCOMPARE(listing->compilation().heat.at(0, 0), 12.5);
            QCOMPARE(listing->code().graph.jumpTarget(1), 0);
        }
    }
};

const bool isWrappersTestRegistered = registerTest<WrappersTest>();

} // namespace

} // namespace asmheat::test

#include "wrappers_test.moc"
