#include "core/read/text/archives.h"
#include "core/support/files.h"
#include "tests/core/read/packing.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QBuffer>
#include <QFile>
#include <QRandomGenerator>
#include <QTemporaryDir>

namespace asmheat::test {

namespace {

/// A disk that is full after some bytes.
class SmallDisk : public QBuffer
{
    Q_OBJECT

protected:
    qint64 writeData(const char* bytes, qint64 length) override
    {
        if (size() + length <= 50)
            return QBuffer::writeData(bytes, length);
        setErrorString(u"No space left on device"_s);
        return -1;
    }
};

class ArchivesTest : public QObject
{
    Q_OBJECT

    static constexpr qint64 plenty = 1 << 24;
    QTemporaryDir m_folder;

    static QByteArray noise(int size)
    {
        QRandomGenerator random(7);
        QByteArray bytes(size, '\0');
        std::ranges::generate(bytes, [&random] { return static_cast<char>(random.generate()); });
        return bytes;
    }

    static PackedFiles someFiles()
    {
        return {{"run.log", bytesOf(u":/logs/g1.log"_s)}, {"empty", ""}, {"src/Größe.java", "class Größe {}"}};
    }

    Result<std::unique_ptr<ArchiveReader>> opened(const QByteArray& bytes) const
    {
        const QString path = m_folder.filePath(u"archive"_s);
        QFile file(path);
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) < 0 || !file.flush())
            qFatal("The archive cannot be written.");
        return openArchive(path, ignoreProgress);
    }

    static void addKinds(bool withPlainTar)
    {
        QTest::addColumn<QByteArray>("file");
        const PackedFiles files = PackedFiles{{"src/", ""}} + someFiles();
        QTest::newRow("zip") << packed("zip", nullptr, files);
        for (const char* name : compressionNames)
            QTest::newRow(name) << packed("pax", name, files);
        if (withPlainTar)
            QTest::newRow("tar") << packed("pax", nullptr, files);
    }

private Q_SLOTS:
    void entriesAreReadInAnyOrder_data() { addKinds(true); }

    void entriesAreReadInAnyOrder()
    {
        QFETCH(const QByteArray, file);
        const auto archive = opened(file).value();
        const PackedFiles files = someFiles();
        QCOMPARE(countOf(archive->entries()), countOf(files));
        for (const int index : {2, 0, 0, 1, 2}) {
            const auto& [path, bytes] = files[index];
            QCOMPARE(archive->entries()[index].path, QString::fromUtf8(path));
            QCOMPARE(archive->read(index, bytes.size(), ignoreProgress).value(), bytes);
        }
        QVERIFY(archive->read(0, 100, ignoreProgress).error_or(Error()).cause.contains(u"limit"_s));
        QVERIFY(
            archive->read(0, plenty, [](double) { return false; }).error_or(Error()).cause.contains(u"cancelled"_s));
        QVERIFY(archive->read(0, plenty, ignoreProgress));
        QVERIFY(!opened(file.first(file.size() / 2)));
    }

    void noFlippedBitChangesAnEntry_data() { addKinds(false); }

    void noFlippedBitChangesAnEntry()
    {
        QFETCH(const QByteArray, file);
        const PackedFiles files = someFiles();
        const QMap<QByteArray, QByteArray> right(std::map<QByteArray, QByteArray>(files.begin(), files.end()));
        QRandomGenerator random(12);
        for (int flip = 0; flip < 1000; ++flip) {
            const int bit = random.bounded(8 * countOf(file));
            const auto archive = opened(withBitFlipped(file, bit));
            for (int index = 0; archive && index < countOf((*archive)->entries()); ++index) {
                // No checksum covers the names in a zip.
                const auto bytes = (*archive)->read(index, plenty, ignoreProgress);
                const QByteArray path = (*archive)->entries()[index].path.toUtf8();
                QVERIFY2(!bytes || *bytes == right.value(path, *bytes), QByteArray::number(bit).constData());
            }
        }
    }

    void otherFilesAreRefused()
    {
        for (const QByteArray& bytes : {noise(5000), QByteArray("text"), compressed(noise(5000), "gzip")})
            QVERIFY(opened(bytes).error_or(Error()).cause.contains(u"no zip or tar"_s));
        QVERIFY(!openArchive(m_folder.path(), ignoreProgress));
    }

    void aZipIsNotReadForTheSakeOfItsOtherEntries()
    {
        const auto archive = opened(packed("zip", nullptr, {{"large", noise(4 << 20)}, {"./small", "text"}})).value();
        QCOMPARE(archive->entries()[1].path, u"small"_s);
        int blocks = 0;
        QCOMPARE(archive->read(1, plenty, [&blocks](double) { return ++blocks > 0; }).value(), QByteArray("text"));
        QCOMPARE_LT(blocks, 30);
    }

    void aWrittenZipIsReadAgain()
    {
        QBuffer zip;
        QFile example(u":/logs/g1.log"_s);
        QVERIFY(zip.open(QIODevice::WriteOnly) && example.open(QIODevice::ReadOnly));
        const auto writer = makeZipWriter(zip);
        QVERIFY(writer->add(u"run.log"_s, example, ignoreProgress) && writer->add(u"a/Größe"_s, noise(600000)) &&
                writer->add(u"empty"_s, QByteArray()) && writer->finish());
        const auto archive = opened(zip.data()).value();
        QCOMPARE(archive->entries().at(1).path, u"a/Größe"_s);
        QCOMPARE(archive->read(0, plenty, ignoreProgress).value(), bytesOf(example.fileName()));
        QCOMPARE(archive->read(1, plenty, ignoreProgress).value(), noise(600000));
        QCOMPARE(archive->read(2, plenty, ignoreProgress).value(), QByteArray());
    }

    void aFullDiskIsReported()
    {
        for (const int size : {10, 600000}) {
            SmallDisk disk;
            QVERIFY(disk.open(QIODevice::WriteOnly));
            const auto writer = makeZipWriter(disk);
            QCOMPARE(writer->add(u"a"_s, noise(size)).has_value(), size == 10);
            QCOMPARE(writer->finish().error_or(Error()).cause, u"It cannot be written: No space left on device."_s);
        }
    }

    void anUnfinishedZipIsNoZip()
    {
        QBuffer zip;
        QVERIFY(zip.open(QIODevice::WriteOnly));
        QVERIFY(makeZipWriter(zip)->add(u"a"_s, noise(100000)));
        QVERIFY(!opened(zip.data()));
    }
};

const bool isArchivesTestRegistered = registerTest<ArchivesTest>();

} // namespace

} // namespace asmheat::test

#include "archives_test.moc"
