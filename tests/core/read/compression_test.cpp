#include "core/read/load.h"
#include "core/read/text/source.h"
#include "core/support/files.h"
#include "tests/core/read/packing.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

class CompressionTest : public QObject
{
    Q_OBJECT

    static QByteArray example() { return contentsOf(u":/logs/g1.log"_s); }

    static bool givesSilently(const QByteArray& file, const QByteArray& text)
    {
        const auto read = decodeText(file);
        return read && read->bytes == text && !read->warning;
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QByteArray>("format");
        for (const char* name : compressionNames)
            QTest::newRow(name) << QByteArray(name);
    }

    void everyStreamIsRead()
    {
        QFETCH_GLOBAL(const QByteArray, format);
        const QByteArray text = example();
        const QByteArray first = compressed(text.first(9000), format.constData());
        QVERIFY(givesSilently(first, text.first(9000)));
        for (const char* other : compressionNames) {
            // The last paddings put the next signature across two reads.
            for (const qsizetype zeros :
                 std::vector<qsizetype>{0, 4, 200000, 65535 - first.size(), 65532 - first.size()}) {
                const QByteArray padding(zeros, '\0');
                QVERIFY(givesSilently(first + padding + compressed(text.sliced(9000), other) + padding, text));
            }
        }
    }

    void trailingBytesAreReported()
    {
        QFETCH_GLOBAL(const QByteArray, format);
        const QByteArray file = compressed(example(), format.constData()) + "more";
        QCOMPARE(decodeText(file)->bytes, example());
        QVERIFY(hasMessage(*parsed(file), u"They were not read"_s));
    }

    void aWrongChecksumIsAnError()
    {
        QFETCH_GLOBAL(const QByteArray, format);
        const QByteArray file = compressed(example(), format.constData());
        const qsizetype fromEnd =
            QMap<QByteArray, int>{{"gzip", 8}, {"xz", 28}, {"zstd", 4}, {"bzip2", 3}}.value(format);
        const Error error = parseLog({}, withBitFlipped(file, 8 * (file.size() - fromEnd))).error_or(Error());
        QCOMPARE(error.cause, u"It is a compressed file that is damaged."_s);
    }

    void noFlippedBitChangesTheTextSilently()
    {
        QFETCH_GLOBAL(const QByteArray, format);
        const QByteArray text = example();
        const QByteArray file =
            compressed(text.first(9000), format.constData()) + compressed(text.sliced(9000), format.constData());
        QRandomGenerator random(12);
        constexpr int flips = 1000;
        int refused = 0;
        for (int flip = 0; flip < flips; ++flip) {
            const int bit = random.bounded(8 * countOf(file));
            const auto read = decodeText(withBitFlipped(file, bit));
            refused += read ? 0 : 1;
            QVERIFY2(!read || read->bytes == text || read->warning.value_or(QString()).contains(u"damaged"_s),
                     QByteArray::number(bit).constData());
        }
        QCOMPARE_GT(refused, flips * 0.9);
    }

    void aTruncatedFileShowsWhatItHas()
    {
        QFETCH_GLOBAL(const QByteArray, format);
        // bzip2 and zstd give nothing of a block that is not whole.
        QByteArray text = example();
        for (QRandomGenerator random(12); text.size() < 1200000;)
            text += QByteArray::number(random.generate64()) + '\n';
        const QByteArray file = compressed(text, format.constData());
        for (const qsizetype lost : {qsizetype{1}, file.size() / 8}) {
            QVERIFY(text.startsWith(decodeText(file.chopped(lost))->bytes));
            QVERIFY(hasMessage(*parsed(file.chopped(lost)), u"cut short"_s));
        }
        QVERIFY(parseLog({}, file.first(8)).error_or(Error()).cause.contains(u"cut short"_s));
    }

    void unpackingStopsAtTheLimit()
    {
        QFETCH_GLOBAL(const QByteArray, format);
        const QByteArray file = compressed(QByteArray(8 << 20, 'x'), format.constData());
        QCOMPARE_LT(decompressed(file, 1000)->bytes.size(), 1 << 20);
        QVERIFY(!decompressed(file, largestLog, [](double) { return false; }));
    }

    void aDamagedSavedFileIsReported()
    {
        QFETCH_GLOBAL(const QByteArray, format);
        const QTemporaryDir folder;
        const QString path = folder.filePath(u"org.example.bench.ArrayBench.dot-AverageTime-size-4096.perf"_s);
        const QByteArray run = contentsOf(fixturePath(u"nohsdis-jdk25-saved.log"_s));
        const QByteArray file = compressed(decodeText(contentsOf(fixturePath(u"nohsdis-jdk25-saved.perf.xz"_s)))->bytes,
                                           format.constData());
        for (const QByteArray& broken : {withBitFlipped(file, 4 * file.size()), file.chopped(2), file.first(500)}) {
            QVERIFY(writeFile(path, broken));
            const LogPtr log = *parseLog(folder.filePath(u"run.txt"_s), run);
            QVERIFY(hasMessage(*log, u"damaged"_s) && !hasMessage(*log, u"not from the run"_s));
        }
    }
};

const bool isCompressionTestRegistered = registerTest<CompressionTest>();

} // namespace

} // namespace asmheat::test

#include "compression_test.moc"
