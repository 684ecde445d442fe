#pragma once

#include <QObject>
#include <QStringList>

#include <functional>
#include <optional>

namespace asmheat {

enum class Compression : std::uint8_t { GZip, Xz, BZip2, Zstd };

/// KArchive, as a `plugin`.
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

    /// Unpacks the stream that `packed` starts with onto `text`, and takes it off. False unless it reached the
    /// stream's end, which `goesOn` can prevent.
    virtual bool unpackStream(Compression compression, QByteArrayView& packed, QByteArray& text,
                              const std::function<bool()>& goesOn) const = 0;
    /// The first of `paths` that the zip file has, at its top or in a folder there.
    virtual std::optional<Entry> findInZip(const QString& zipPath, const QStringList& paths, qint64 largest) const = 0;
};

} // namespace asmheat

Q_DECLARE_INTERFACE(asmheat::Archives, "dev.asmheat.Archives")
