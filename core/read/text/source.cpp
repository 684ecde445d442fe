#include "core/read/text/source.h"

#include "core/read/jfr/events.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

#include <atomic>
#include <memory>

#ifdef Q_OS_LINUX
#include <sys/mman.h>
#endif

namespace asmheat {

namespace {

constexpr qint64 chunkSize = qint64{4} << 20;
constexpr auto unbuffered = QIODevice::ReadOnly | QIODevice::Unbuffered;
constexpr qsizetype sniffedBytes = 4096;

std::unexpected<Error> unreadable(const QString& reason)
{
    return failure(u"It cannot be read: %1."_s.arg(reason));
}

std::unexpected<Error> tooLarge()
{
    return failure(u"It holds more than the limit of 2 GiB of text."_s, u"Split it between two benchmarks."_s);
}

/// Many systems give large pages only on request. They save an eighth of the time of reading a large log.
void askForLargePages([[maybe_unused]] QByteArray& bytes)
{
#ifdef Q_OS_LINUX
    constexpr std::size_t largePage = 2 << 20;
    void* start = bytes.data();
    if (std::size_t size = bytes.capacity(); std::align(largePage, largePage, start, size))
        madvise(start, size - size % largePage, MADV_HUGEPAGE);
#endif
}

/// Fills what `bytes` has reserved, on all cores, and returns its size. It stays empty if the file has shrunk
/// meanwhile.
qint64 readWholeChunks(const QString& path, QByteArray& bytes, const Progress& progress)
{
    const auto chunks = static_cast<int>((bytes.capacity() - 1) / chunkSize);
    bytes.resize(chunks * chunkSize);
    const std::span<char> room(bytes.data(), bytes.size());
    std::atomic<qint64> got = 0;
    const auto read = [&](int chunk) {
        if (QFile file(path); file.open(unbuffered) && file.seek(chunk * chunkSize))
            got += file.read(&room[chunk * chunkSize], chunkSize);
    };
    inParallel(chunks, read, progress);
    bytes.resize(got == bytes.size() ? bytes.size() : 0);
    return bytes.size();
}

} // namespace

Result<QByteArray> readBytes(const QString& path, const Progress& progress)
{
    QFile file(path);
    if (path != standardInput && QFileInfo(path).isDir())
        return unreadable(u"it is a folder"_s);

    if (!(path == standardInput ? file.open(stdin, unbuffered) : file.open(unbuffered)))
        return unreadable(file.errorString());
    const qint64 expected = file.isSequential() ? 0 : file.size();
    if (expected > largestLog)
        return tooLarge();

    QByteArray bytes;
    bytes.reserve(expected + 1);
    askForLargePages(bytes);
    if (path != standardInput && expected > chunkSize)
        file.seek(readWholeChunks(path, bytes, progress));
    for (;;) {
        const qint64 have = bytes.size();
        // Asking for one byte more than the file's size finds its end without growing the buffer.
        const qint64 wanted = have <= expected && expected > 0 ? std::min(chunkSize, expected + 1 - have) : chunkSize;
        bytes.resize(have + wanted);
        const qint64 got = file.read(&bytes[have], wanted);
        if (got < 0)
            return unreadable(file.errorString());
        bytes.resize(have + got);
        if (bytes.size() > largestLog)
            return tooLarge();
        if (got == 0 || !progress(expected > 0 ? static_cast<double>(have) / static_cast<double>(expected) : 0))
            return bytes;
    }
}

Result<QByteArray> peekText(const QString& path)
{
    // bzip2 gives nothing before its first block is whole, and notices damage only at that block's end.
    constexpr qint64 largestBlock = 1 << 20;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return QByteArray();
    const QByteArray start = file.read(largestBlock);
    const qint64 enough = start.startsWith("BZh") ? largestBlock : sniffedBytes;
    return decompressed(start, enough).transform([](const FileText& text) { return text.bytes.left(sniffedBytes); });
}

Result<FileText> decodeText(QByteArray bytes, const Progress& progress)
{
    auto unpacked = decompressed(std::move(bytes), largestLog + 1, progress);
    if (!unpacked)
        return unpacked;
    bytes = std::move(unpacked->bytes);
    if (looksLikeJfr(QByteArrayView(bytes)) && bytes.size() <= largestLog)
        return FileText{std::move(bytes), unpacked->warning};
    if (const auto encoding = QStringConverter::encodingForData(bytes))
        bytes = QString(QStringDecoder(*encoding).decode(bytes)).toUtf8();
    if (bytes.size() > largestLog)
        return tooLarge();
    if (QByteArrayView(bytes).trimmed().isEmpty())
        return failure(u"It is empty."_s);
    if (QByteArrayView(bytes).left(sniffedBytes).contains('\0'))
        return failure(u"It is a binary file, not a text log."_s,
                       u"Open the console output of JMH as text, or compressed with gzip, xz, zstd or bzip2. "
                       "Unpack a zip or tar archive first."_s);
    return FileText{std::move(bytes), unpacked->warning};
}

} // namespace asmheat
