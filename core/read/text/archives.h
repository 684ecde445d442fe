#pragma once

#include "core/support/error.h"
#include "core/support/progress.h"

#include <QIODevice>
#include <QObject>

#include <memory>
#include <span>
#include <vector>

namespace asmheat {

enum class Compression : std::uint8_t { GZip, Xz, BZip2, Zstd };

inline constexpr qsizetype longestSignature = 5;

inline std::optional<Compression> compressionOf(QByteArrayView bytes)
{
    // pzstd begins with a skippable frame, which has sixteen signatures.
    const bool isSkippable = bytes.size() >= 4 && (bytes[0] & 0xf0) == 0x50 && bytes.sliced(1, 3) == "\x2a\x4d\x18";
    if (isSkippable || bytes.startsWith("\x28\xb5\x2f\xfd"))
        return Compression::Zstd;
    if (bytes.startsWith("\x1f\x8b"))
        return Compression::GZip;
    if (bytes.startsWith("\xfd\x37zXZ"))
        return Compression::Xz;
    return bytes.startsWith("BZh") ? std::optional(Compression::BZip2) : std::nullopt;
}

/// Unpacks the compressed streams of a file, one after the other, and verifies their checksums.
class Unpacker
{
public:
    enum class State : std::uint8_t {
        Reading,
        Whole,
        /// The streams were whole, but something else follows them.
        HasTrailingBytes,
        /// The file ends within a stream, whose checksum is therefore unknown.
        CutShort,
        Damaged,
    };

    Unpacker() = default;
    Q_DISABLE_COPY_MOVE(Unpacker)
    virtual ~Unpacker() = default;

    /// The next bytes, valid until the next call. There may be none even while it is `Reading`.
    virtual QByteArrayView next() = 0;
    virtual State state() const = 0;
};

/// An open zip or tar file, for one thread at a time.
class ArchiveReader
{
public:
    struct Entry
    {
        /// As the archive has it, less a leading `./`. It may be absolute, hold `..`, or occur twice.
        QString path;
        /// Unpacked, as the archive claims.
        qint64 size = 0;
    };

    ArchiveReader() = default;
    Q_DISABLE_COPY_MOVE(ArchiveReader)
    virtual ~ArchiveReader() = default;

    /// Its regular files, in the order in which they are quickest to read.
    virtual const std::vector<Entry>& entries() const = 0;
    /// The verified bytes of one of the `entries`, unless there are more than `largest`. Of a zip, nothing else is
    /// unpacked. A compressed tar is unpacked up to the entry, from the last one read if that lies before it.
    virtual Result<QByteArray> read(int index, qint64 largest, const Progress& progress) = 0;
};

/// Streams a zip file into a device. After a failure, or without `finish`, what the device got is no zip.
class ZipWriter
{
public:
    ZipWriter() = default;
    Q_DISABLE_COPY_MOVE(ZipWriter)
    virtual ~ZipWriter() = default;

    /// Adds the rest of an open file or buffer.
    virtual Result<void> add(const QString& path, QIODevice& content, const Progress& progress) = 0;
    virtual Result<void> add(const QString& path, const QByteArray& content) = 0;
    /// Writes the zip's directory, and flushes a file.
    virtual Result<void> finish() = 0;
};

// A device must be open, and outlive what is made of it.

std::unique_ptr<Unpacker> makeUnpacker(QIODevice& packed);
/// A zip, or a tar with any `Compression` or none. A compressed tar is read to its end, for its checksums.
Result<std::unique_ptr<ArchiveReader>> openArchive(const QString& path, const Progress& progress);
std::unique_ptr<ZipWriter> makeZipWriter(QIODevice& target);

} // namespace asmheat
