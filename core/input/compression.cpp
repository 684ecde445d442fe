#include "core/input/compression.h"

#include "core/support/count.h"
#include "core/support/text.h"

#include <KCompressionDevice>
#include <KFilterBase>

#include <array>
#include <memory>
#include <utility>
#include <vector>

namespace asmheat {

namespace {

KCompressionDevice::CompressionType compressionOf(QByteArrayView bytes)
{
    // The last is the skippable frame with which pzstd begins.
    static constexpr std::array signatures{
        std::pair("\x1f\x8b", KCompressionDevice::GZip), std::pair("\xfd\x37zXZ", KCompressionDevice::Xz),
        std::pair("BZh", KCompressionDevice::BZip2), std::pair("\x28\xb5\x2f\xfd", KCompressionDevice::Zstd),
        std::pair("\x50\x2a\x4d\x18", KCompressionDevice::Zstd)};
    const auto* found = std::ranges::find_if(
        signatures, [bytes](const auto& each) { return bytes.startsWith(QByteArrayView(each.first)); });
    return found == signatures.end() ? KCompressionDevice::None : found->second;
}

} // namespace

Result<QByteArray> decompressed(QByteArray bytes, qint64 enough, const Progress& progress)
{
    if (compressionOf(bytes) == KCompressionDevice::None)
        return bytes;
    // Parallel compressors write many streams into one file, and KCompressionDevice would read only the first.
    QByteArray text;
    std::vector<char> chunk(1 << 16);
    auto state = KFilterBase::End;
    for (QByteArrayView rest = bytes; state == KFilterBase::End && compressionOf(rest) != KCompressionDevice::None;) {
        const std::unique_ptr<KFilterBase> filter(KCompressionDevice::filterForCompressionType(compressionOf(rest)));
        if (!filter || !filter->init(QIODevice::ReadOnly))
            break;
        filter->setInBuffer(rest.data(), static_cast<uint>(rest.size()));
        state = filter->readHeader() ? KFilterBase::Ok : KFilterBase::Error;
        for (bool isMoving = true; isMoving && state == KFilterBase::Ok;) {
            filter->setOutBuffer(chunk.data(), countOf(chunk));
            state = filter->uncompress();
            text.append(chunk.data(), countOf(chunk) - filter->outBufferAvailable());
            const qsizetype unread = std::exchange(rest, rest.last(filter->inBufferAvailable())).size();
            isMoving = (unread != rest.size() || filter->outBufferAvailable() < countOf(chunk)) &&
                       text.size() < enough &&
                       progress(1 - static_cast<double>(rest.size()) / static_cast<double>(bytes.size()));
        }
        filter->terminate();
    }
    if (text.isEmpty() || compressionOf(text) == compressionOf(bytes))
        return std::unexpected(Error{.cause = u"It is a compressed file that is damaged or empty."_s});
    return text;
}

} // namespace asmheat
