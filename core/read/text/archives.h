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

/// KArchive and the compression libraries, as a `plugin`. A device must be open, and outlive what is made of it.
class Archives
{
public:
    static constexpr QLatin1StringView pluginName{"archives"};

    struct Entry
    {
        QString path;
        QByteArray bytes;
    };

    Archives() = default;
    Q_DISABLE_COPY_MOVE(Archives)
    virtual ~Archives() = default;

    virtual std::unique_ptr<Unpacker> unpack(QIODevice& packed) const = 0;
    /// The first of `paths` that the zip file has, at its top or in a folder there.
    virtual std::optional<Entry> findInZip(const QString& zipPath, const QStringList& paths, qint64 largest) const = 0;
};

} // namespace asmheat

Q_DECLARE_INTERFACE(asmheat::Archives, "dev.asmheat.Archives")
