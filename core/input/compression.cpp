#include "core/input/compression.h"

#include "core/support/text.h"

#include <KCompressionDevice>

#include <QBuffer>

#include <array>

namespace asmheat {

namespace {

KCompressionDevice::CompressionType compressionOf(const QByteArray& bytes)
{
    static constexpr std::array signatures{
        std::pair("\x1f\x8b", KCompressionDevice::GZip), std::pair("\xfd\x37zXZ", KCompressionDevice::Xz),
        std::pair("\x28\xb5\x2f\xfd", KCompressionDevice::Zstd), std::pair("BZh", KCompressionDevice::BZip2)};
    const auto* found =
        std::ranges::find_if(signatures, [&bytes](const auto& each) { return bytes.startsWith(each.first); });
    return found == signatures.end() ? KCompressionDevice::None : found->second;
}

} // namespace

Result<QByteArray> decompressed(QByteArray bytes, qint64 enough, const Progress& progress)
{
    const auto type = compressionOf(bytes);
    if (type == KCompressionDevice::None)
        return bytes;
    QBuffer packed(&bytes);
    KCompressionDevice device(&packed, false, type);
    QByteArray text;
    for (bool isOpen = device.open(QIODevice::ReadOnly); isOpen && text.size() < enough;) {
        constexpr qint64 chunk = 1 << 16;
        const QByteArray more = device.read(chunk);
        text += more;
        isOpen = !more.isEmpty() && progress(static_cast<double>(packed.pos()) / static_cast<double>(packed.size()));
    }
    if (text.isEmpty())
        return std::unexpected(Error{.cause = u"It is a compressed file that is damaged or empty."_s});
    return text;
}

} // namespace asmheat
