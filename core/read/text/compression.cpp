// Each format's own library is called, since libarchive does not verify gzip's checksum.

#include "core/read/text/compression.h"

#include "core/support/text.h"

#include <QBuffer>
#include <QtEndian>

#include <algorithm>
#include <bzlib.h>
#include <lzma.h>
#include <ranges>
#include <zlib.h>
#include <zstd.h>

namespace asmheat {

namespace {

using Step = Unpacker::Step;
using Codec = Unpacker::Codec;

/// zlib, liblzma and libbz2 give their buffers the same names.
template<typename Stream, typename Status>
Status advance(Stream& stream, std::span<char>& packed, std::span<char>& room, Status (*run)(Stream*))
{
    void* in = packed.data(); // NOLINT(misc-const-correctness): bzip2 wants it mutable.
    void* out = room.data();
    stream.next_in = static_cast<decltype(stream.next_in)>(in);
    stream.avail_in = static_cast<unsigned>(packed.size());
    stream.next_out = static_cast<decltype(stream.next_out)>(out);
    stream.avail_out = static_cast<unsigned>(room.size());
    const Status status = run(&stream);
    packed = packed.last(stream.avail_in);
    room = room.last(stream.avail_out);
    return status;
}

template<typename Stream, typename Status>
std::shared_ptr<Stream> streamEndedBy(Status (*end)(Stream*))
{
    const auto memory = std::make_shared<Stream>();
    return {memory.get(), [memory, end](Stream* stream) { end(stream); }};
}

Step stepFor(bool hasEnded, bool isWell)
{
    if (hasEnded)
        return Step::Ended;
    return isWell ? Step::GoesOn : Step::Failed;
}

Codec gzipCodec()
{
    constexpr int withGzipHeader = 16;
    const auto stream = streamEndedBy(inflateEnd);
    inflateInit2(stream.get(), MAX_WBITS + withGzipHeader);
    return [stream](std::span<char>& packed, std::span<char>& room) {
        const int status = advance(*stream, packed, room, +[](z_stream* own) { return inflate(own, Z_NO_FLUSH); });
        return stepFor(status == Z_STREAM_END, status == Z_OK || status == Z_BUF_ERROR);
    };
}

Codec xzCodec()
{
    const auto stream = streamEndedBy(+[](lzma_stream* own) { lzma_end(own); });
    const bool isReady = lzma_stream_decoder(stream.get(), UINT64_MAX, 0) == LZMA_OK;
    return [stream, isReady](std::span<char>& packed, std::span<char>& room) {
        const lzma_ret status =
            advance(*stream, packed, room, +[](lzma_stream* own) { return lzma_code(own, LZMA_RUN); });
        return stepFor(status == LZMA_STREAM_END, isReady && (status == LZMA_OK || status == LZMA_BUF_ERROR));
    };
}

Codec bzip2Codec()
{
    const auto stream = streamEndedBy(BZ2_bzDecompressEnd);
    BZ2_bzDecompressInit(stream.get(), 0, 0);
    return [stream](std::span<char>& packed, std::span<char>& room) {
        const int status = advance(*stream, packed, room, BZ2_bzDecompress);
        return stepFor(status == BZ_STREAM_END, status == BZ_OK);
    };
}

Codec zstdCodec()
{
    const std::shared_ptr<ZSTD_DCtx> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
    // By default it refuses what `zstd --long=31` writes.
    ZSTD_DCtx_setParameter(stream.get(), ZSTD_d_windowLogMax, ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return [stream](std::span<char>& packed, std::span<char>& room) {
        ZSTD_inBuffer in{packed.data(), packed.size(), 0};
        ZSTD_outBuffer out{room.data(), room.size(), 0};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &out, &in);
        packed = packed.subspan(in.pos);
        room = room.subspan(out.pos);
        return stepFor(status == 0, ZSTD_isError(status) == 0);
    };
}

using CodecMaker = Codec (*)();

/// Null for bytes that begin no stream.
CodecMaker codecFor(QByteArrayView bytes)
{
    // pzstd begins with a skippable frame, which has sixteen signatures.
    const bool isSkippable = bytes.size() >= 4 && (bytes[0] & 0xf0) == 0x50 && bytes.sliced(1, 3) == "\x2a\x4d\x18";
    if (isSkippable || bytes.startsWith("\x28\xb5\x2f\xfd"))
        return zstdCodec;
    if (bytes.startsWith("\x1f\x8b"))
        return gzipCodec;
    if (bytes.startsWith("\xfd\x37zXZ"))
        return xzCodec;
    return bytes.startsWith("BZh") ? bzip2Codec : nullptr;
}

constexpr qsizetype bzip2EndSize = 11;

/// A bzip2 stream ends in a mark, a checksum and up to seven bits. Damage often makes its decoder read past them.
bool endsLikeBzip2(QByteArrayView tail)
{
    constexpr std::uint64_t mark = 0x177245385090;
    constexpr std::uint64_t markBits = 0xffffffffffff;
    if (tail.size() < bzip2EndSize)
        return false;
    const auto bits = qFromBigEndian<std::uint64_t>(tail.data()) >> 8;
    return std::ranges::any_of(std::views::iota(0, 8), [bits](int pad) { return ((bits >> pad) & markBits) == mark; });
}

} // namespace

bool isCompressed(QByteArrayView bytes)
{
    return codecFor(bytes) != nullptr;
}

QByteArrayView Unpacker::next()
{
    if (std::ssize(m_packed) < longestSignature) {
        const QByteArray more = m_device.read(chunkSize);
        m_tail = (m_tail + more.right(bzip2EndSize)).right(bzip2EndSize);
        m_input = QByteArrayView(m_packed).toByteArray() + more;
        m_packed = {m_input.data(), static_cast<std::size_t>(m_input.size())};
    }
    if (!m_codec) {
        findStream();
        return {};
    }
    std::span<char> room(m_output);
    const bool hadInput = !m_packed.empty();
    const Step step = m_codec(m_packed, room);
    if (step == Step::Failed)
        m_state = State::Damaged;
    else if (step == Step::Ended)
        m_codec = nullptr;
    else if (!hadInput && room.size() == m_output.size())
        m_state = endsLikeBzip2(m_tail) ? State::Damaged : State::CutShort;
    return QByteArrayView(m_output).chopped(std::ssize(room));
}

/// Parallel compressors and `cat` put many streams into one file, and xz and tapes pad them with zeros.
void Unpacker::findStream()
{
    if (m_packed.empty())
        m_state = State::Whole;
    else if (m_packed.front() == 0)
        m_packed = {std::ranges::find_if(m_packed, [](char byte) { return byte != 0; }), m_packed.end()};
    else if (const CodecMaker make = codecFor(m_packed))
        m_codec = make();
    else
        m_state = State::HasTrailingBytes;
}

Result<FileText> decompressed(QByteArray bytes, qint64 enough, const Progress& progress)
{
    if (!isCompressed(bytes))
        return FileText{std::move(bytes)};
    QBuffer packed(&bytes);
    packed.open(QIODevice::ReadOnly);
    Unpacker unpacker(packed);
    using enum Unpacker::State;
    FileText text;
    while (unpacker.state() == Reading && text.bytes.size() < enough) {
        if (!progress(static_cast<double>(packed.pos()) / static_cast<double>(bytes.size())))
            return cancellation();
        text.bytes.append(unpacker.next());
    }
    if (unpacker.state() == Damaged)
        return failure(u"It is a compressed file that is damaged."_s, u"Copy or download it again."_s);
    // A damaged length also makes a stream run past the end of its file.
    if (unpacker.state() == CutShort)
        text.warning = u"The compressed file is cut short or damaged: it ends before its checksum, so its text is "
                       "not verified."_s;
    if (unpacker.state() == HasTrailingBytes)
        text.warning = u"The compressed file ends in bytes that are damaged or not compressed. They were not read."_s;
    if (text.warning && text.bytes.isEmpty())
        return failure(u"It is a compressed file that is cut short or damaged."_s);
    return text;
}

} // namespace asmheat
