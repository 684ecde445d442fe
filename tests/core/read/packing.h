#pragma once

#include <QByteArray>
#include <QList>

#include <array>

namespace asmheat::test {

/// As libarchive names them.
inline constexpr std::array compressionNames{"gzip", "xz", "zstd", "bzip2"};

using PackedFiles = QList<std::pair<QByteArray, QByteArray>>;

/// A `zip`, a `pax` tar or one `raw` file, of paths and their bytes. The compression may be null.
QByteArray packed(const char* format, const char* compression, const PackedFiles& files);

inline QByteArray compressed(const QByteArray& text, const char* compression)
{
    return packed("raw", compression, {{"text", text}});
}

QByteArray withBitFlipped(QByteArray bytes, qsizetype bit);

} // namespace asmheat::test
