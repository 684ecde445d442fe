#include "core/read/text/compression.h"

#include "core/read/text/archives.h"
#include "core/support/text.h"

#include <QBuffer>

namespace asmheat {

Result<FileText> decompressed(QByteArray bytes, qint64 enough, const Progress& progress)
{
    if (!compressionOf(bytes))
        return FileText{std::move(bytes)};
    QBuffer packed(&bytes);
    packed.open(QIODevice::ReadOnly);
    const auto unpacker = makeUnpacker(packed);
    using enum Unpacker::State;
    FileText text;
    while (unpacker->state() == Reading && text.bytes.size() < enough) {
        if (!progress(static_cast<double>(packed.pos()) / static_cast<double>(bytes.size())))
            return std::unexpected(Error{.cause = u"Loading was cancelled."_s});
        text.bytes.append(unpacker->next());
    }
    if (unpacker->state() == Damaged)
        return std::unexpected(
            Error{.cause = u"It is a compressed file that is damaged."_s, .remedy = u"Copy or download it again."_s});
    // A damaged length also makes a stream run past the end of its file.
    if (unpacker->state() == CutShort)
        text.warning = u"The compressed file is cut short or damaged: it ends before its checksum, so its text is "
                       "not verified."_s;
    if (unpacker->state() == HasTrailingBytes)
        text.warning = u"The compressed file ends in bytes that are damaged or not compressed. They were not read."_s;
    if (text.warning && text.bytes.isEmpty())
        return std::unexpected(Error{.cause = u"It is a compressed file that is cut short or damaged."_s});
    return text;
}

} // namespace asmheat
