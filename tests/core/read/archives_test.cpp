#include "core/read/text/archive_reader.h"
#include "core/read/text/zip_writer.h"
#include "core/support/files.h"
#include "tests/core/read/packing.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"
#include "tests/support/zips.h"

#include <QBuffer>
#include <QFile>
#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QTemporaryFile>

namespace asmheat::test {

namespace {

/// A disk that is full after some bytes.
class SmallDisk : public QTemporaryFile
{
    Q_OBJECT

protected:
    qint64 writeData(const char* bytes, qint64 length) override
    {
        if (size() + length <= 1000)
            return QTemporaryFile::writeData(bytes, length);
        QTemporaryFile::writeData(bytes, 1000 - size());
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
        return {{"run.log", contentsOf(u":/logs/g1.log"_s)}, {"empty", ""}, {"src/Größe.java", "class Größe {}"}};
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

    void aWrittenZipIsWholeAfterEachStep()
    {
        QTemporaryFile file;
        QVERIFY(file.open());
        ZipWriter zip;
        QVERIFY(zip.append(file, std::array{ZipEntry{u"a/Größe"_s, noise(600000)}, ZipEntry{u"b/empty"_s, {}}}));
        QCOMPARE(entriesOfZip(file.fileName()), (ZipEntries{{u"a/Größe"_s, noise(600000)}, {u"b/empty"_s, {}}}));
        QVERIFY(zip.append(file, std::array{ZipEntry{u"c"_s, "text"}}, u"a/"_s));
        QCOMPARE(entriesOfZip(file.fileName()), (ZipEntries{{u"b/empty"_s, {}}, {u"c"_s, "text"}}));
    }

    void aZipCanHaveMoreEntriesThanSixteenBitsCount()
    {
        QTemporaryFile file;
        std::vector<ZipEntry> entries;
        for (const int index : std::views::iota(0, 66'000))
            entries.push_back({QString::number(index), {}});
        QVERIFY(file.open() && ZipWriter().append(file, entries));
        QCOMPARE(openArchive(file.fileName(), ignoreProgress).value()->entries().size(), entries.size());
    }

    void aFullDiskLeavesTheEarlierSteps()
    {
        SmallDisk disk;
        QVERIFY(disk.open());
        ZipWriter zip;
        QVERIFY(zip.append(disk, std::array{ZipEntry{u"a"_s, "text"}}));
        QCOMPARE(zip.append(disk, std::array{ZipEntry{u"b"_s, noise(5000)}}).error_or(Error()).cause,
                 u"It cannot be written: No space left on device."_s);
        QCOMPARE(entriesOfZip(disk.fileName()), (ZipEntries{{u"a"_s, "text"}}));
    }
};

const bool isArchivesTestRegistered = registerTest<ArchivesTest>();

} // namespace

} // namespace asmheat::test

#include "archives_test.moc"
