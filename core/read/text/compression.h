#pragma once

#include "core/support/error.h"
#include "core/support/progress.h"

#include <QIODevice>

#include <span>
#include <vector>

namespace asmheat {

inline constexpr qsizetype longestSignature = 5;

/// Whether they begin a stream of gzip, xz, zstd or bzip2.
bool isCompressed(QByteArrayView bytes);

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

    enum class Step : std::uint8_t { GoesOn, Ended, Failed };
    /// Unpacks one stream. It takes what it reads off `packed`, and what it fills off `room`.
    using Codec = std::function<Step(std::span<char>& packed, std::span<char>& room)>;

    /// The device must be open, and outlive it.
    explicit Unpacker(QIODevice& device)
        : m_device(device)
    {
    }

    /// The next bytes, valid until the next call. There may be none even while it is `Reading`.
    QByteArrayView next();
    State state() const { return m_state; }

private:
    static constexpr qint64 chunkSize = 1 << 16;

    void findStream();

    QIODevice& m_device;
    QByteArray m_input;
    /// The last bytes that the device gave.
    QByteArray m_tail;
    /// The unread part of `m_input`.
    std::span<char> m_packed;
    std::vector<char> m_output = std::vector<char>(chunkSize);
    /// Null between streams.
    Codec m_codec;
    State m_state = State::Reading;
};

struct FileText
{
    QByteArray bytes;
    /// Why it may not be all that the file held.
    std::optional<QString> warning;
};

/// Unpacks gzip, xz, zstd or bzip2, and passes anything else through. It stops once it has `enough` bytes.
/// A damaged file is an error, but one that was cut short gives what it has.
Result<FileText> decompressed(QByteArray bytes, qint64 enough, const Progress& progress = ignoreProgress);

} // namespace asmheat
