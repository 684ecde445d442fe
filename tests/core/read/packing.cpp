#include "tests/core/read/packing.h"

#include <archive.h>
#include <archive_entry.h>
#include <zstd.h>

namespace asmheat::test {

namespace {

/// With a checksum, as the `zstd` program writes it and libarchive does not.
QByteArray inZstd(const QByteArray& text)
{
    QByteArray bytes(static_cast<qsizetype>(ZSTD_compressBound(text.size())), '\0');
    ZSTD_CCtx* context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    const std::size_t size = ZSTD_compress2(context, bytes.data(), bytes.size(), text.constData(), text.size());
    ZSTD_freeCCtx(context);
    return bytes.first(static_cast<qsizetype>(size));
}

} // namespace

QByteArray packed(const char* format, const char* compression, const PackedFiles& files)
{
    const bool isZstd = qstrcmp(compression, "zstd") == 0;
    QByteArray bytes;
    archive* writer = archive_write_new();
    archive_write_set_format_by_name(writer, format);
    if (compression != nullptr && !isZstd)
        archive_write_add_filter_by_name(writer, compression);
    archive_write_set_bytes_in_last_block(writer, 1);
    const auto append = [](archive*, void* target, const void* block, std::size_t size) {
        static_cast<QByteArray*>(target)->append(static_cast<const char*>(block), static_cast<qsizetype>(size));
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [path, content] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname_utf8(entry, path.constData());
        archive_entry_set_mode(entry, (path.endsWith('/') ? AE_IFDIR : AE_IFREG) | 0755);
        archive_entry_set_size(entry, content.size());
        archive_write_header(writer, entry);
        archive_write_data(writer, content.constData(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return isZstd ? inZstd(bytes) : bytes;
}

QByteArray withBitFlipped(QByteArray bytes, qsizetype bit)
{
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << (bit % 8)));
    return bytes;
}

} // namespace asmheat::test
