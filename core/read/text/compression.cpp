#include "core/read/text/compression.h"

#include "core/read/text/archives.h"
#include "core/support/plugin.h"
#include "core/support/text.h"

#include <array>
#include <utility>

namespace asmheat {

namespace {

std::optional<Compression> compressionOf(QByteArrayView bytes)
{
    // The last is the skippable frame with which pzstd begins.
    static constexpr std::array signatures{
        std::pair("\x1f\x8b", Compression::GZip), std::pair("\xfd\x37zXZ", Compression::Xz),
        std::pair("BZh", Compression::BZip2), std::pair("\x28\xb5\x2f\xfd", Compression::Zstd),
        std::pair("\x50\x2a\x4d\x18", Compression::Zstd)};
    const auto* found = std::ranges::find_if(
        signatures, [bytes](const auto& each) { return bytes.startsWith(QByteArrayView(each.first)); });
    return found == signatures.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Result<QByteArray> decompressed(QByteArray bytes, qint64 enough, const Progress& progress)
{
    if (!compressionOf(bytes))
        return bytes;
    const auto& archives = plugin<Archives>();
    if (!archives)
        return std::unexpected(archives.error());
    QByteArray text;
    QByteArrayView rest = bytes;
    const auto goesOn = [&] {
        return text.size() < enough &&
               progress(1 - static_cast<double>(rest.size()) / static_cast<double>(bytes.size()));
    };
    // Parallel compressors write many streams into one file.
    while (const auto compression = compressionOf(rest)) {
        if (!(*archives)->unpackStream(*compression, rest, text, goesOn) || !goesOn())
            break;
    }
    if (text.isEmpty() || compressionOf(text) == compressionOf(bytes))
        return std::unexpected(Error{.cause = u"It is a compressed file that is damaged or empty."_s});
    return text;
}

} // namespace asmheat
