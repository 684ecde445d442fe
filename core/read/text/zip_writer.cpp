#include "core/read/text/zip_writer.h"

#include "core/support/files.h"

#include <QDateTime>
#include <QtEndian>

#include <zlib.h>

namespace asmheat {
namespace {

constexpr quint16 zip64Version = 45;
/// A field of 32 bits with this value has its real one in the records of Zip64.
constexpr qint64 seeZip64 = 0xffff'ffff;

template<typename... Integers>
QByteArray littleEndian(Integers... values)
{
    QByteArray bytes;
    const auto put = [&bytes](auto value) {
        bytes.resize(bytes.size() + qsizetype{sizeof value});
        qToLittleEndian(value, &bytes[bytes.size() - qsizetype{sizeof value}]);
    };
    (put(values), ...);
    return bytes;
}

QByteArray deflated(const QByteArray& bytes)
{
    // Qt puts the length and zlib's header before the stream, and a checksum after it.
    return bytes.isEmpty() ? QByteArray("\3\0", 2) : qCompress(bytes).sliced(6).chopped(4);
}

/// What an entry's own header and its record in the directory have in common.
QByteArray commonFields(const ZipEntry& entry, qsizetype packedSize)
{
    constexpr quint16 version = 20;
    constexpr quint16 hasUtf8Name = 0x800;
    const QDateTime now = QDateTime::currentDateTime();
    const auto time =
        static_cast<quint16>(now.time().hour() << 11 | now.time().minute() << 5 | now.time().second() / 2);
    const auto date =
        static_cast<quint16>((now.date().year() - 1980) << 9 | now.date().month() << 5 | now.date().day());
    const void* bytes = entry.bytes.data();
    const auto checksum = crc32_z(0, static_cast<const Bytef*>(bytes), entry.bytes.size());
    return littleEndian(version, hasUtf8Name, quint16{Z_DEFLATED}, time, date, static_cast<quint32>(checksum),
                        static_cast<quint32>(packedSize), static_cast<quint32>(entry.bytes.size()),
                        static_cast<quint16>(entry.path.toUtf8().size()));
}

QByteArray directoryRecord(const QByteArray& common, const QString& path, qint64 offset)
{
    constexpr quint16 madeOnUnix = 0x300 | zip64Version;
    constexpr quint32 regularFile = 0100644U << 16;
    const QByteArray extra = offset < seeZip64 ? QByteArray() : littleEndian(quint16{1}, quint16{8}, offset);
    return "PK\1\2" + littleEndian(madeOnUnix) + common +
           littleEndian(static_cast<quint16>(extra.size()), quint16{0}, quint16{0}, quint16{0}, regularFile,
                        static_cast<quint32>(std::min(offset, seeZip64))) +
           path.toUtf8() + extra;
}

bool replaceFrom(QFileDevice& file, qint64 offset, const QByteArray& bytes)
{
    return file.resize(offset) && file.seek(offset) && file.write(bytes) == bytes.size() && file.flush();
}

} // namespace

QByteArray ZipWriter::directoryOf(const std::vector<Listed>& entries, qint64 offset)
{
    constexpr qint64 mostEntries = 0xffff;
    QByteArray bytes;
    for (const Listed& entry : entries)
        bytes += entry.record;
    const qint64 size = bytes.size();
    const qint64 count = std::ssize(entries);
    if (count >= mostEntries || offset >= seeZip64) {
        bytes += "PK\6\6" + littleEndian(qint64{44}, zip64Version, zip64Version, quint32{0}, quint32{0}, count, count,
                                         size, offset);
        bytes += "PK\6\7" + littleEndian(quint32{0}, offset + size, quint32{1});
    }
    const auto shortCount = static_cast<quint16>(std::min(count, mostEntries));
    return bytes + "PK\5\6" +
           littleEndian(quint16{0}, quint16{0}, shortCount, shortCount, static_cast<quint32>(size),
                        static_cast<quint32>(std::min(offset, seeZip64)), quint16{0});
}

Result<void> ZipWriter::append(QFileDevice& file, std::span<const ZipEntry> entries, const QString& replaced)
{
    std::vector<Listed> listed = m_listed;
    std::erase_if(listed,
                  [&replaced](const Listed& entry) { return !replaced.isEmpty() && entry.path.startsWith(replaced); });
    QByteArray added;
    for (const ZipEntry& entry : entries) {
        const QByteArray packed = deflated(entry.bytes);
        const QByteArray common = commonFields(entry, packed.size());
        listed.push_back({entry.path, directoryRecord(common, entry.path, m_end + added.size())});
        added += "PK\3\4" + common + littleEndian(quint16{0}) + entry.path.toUtf8() + packed;
    }
    const qint64 end = m_end + added.size();
    if (!replaceFrom(file, m_end, added + directoryOf(listed, end))) {
        const QString reason = file.errorString();
        replaceFrom(file, m_end, directoryOf(m_listed, m_end));
        return unwritable(file.fileName(), reason);
    }
    m_listed = std::move(listed);
    m_end = end;
    return {};
}

} // namespace asmheat
