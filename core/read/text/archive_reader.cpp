#include "core/read/text/archive_reader.h"

#include "core/support/ranges.h"
#include "core/support/text.h"

#include <QFileInfo>

#include <archive.h>
#include <archive_entry.h>

namespace asmheat {

Result<std::unique_ptr<ArchiveReader>> openArchive(const QString& path, const Progress& progress,
                                                   ArchiveReader::Kind kind)
{
    auto reader = std::make_unique<ArchiveReader>();
    reader->m_file.setFileName(path);
    reader->m_kind = kind;
    return reader->list(progress).transform([&reader] { return std::move(reader); });
}

Result<void> ArchiveReader::list(const Progress& progress)
{
    if (!QFileInfo(m_file).isFile())
        return stop(u"It cannot be read: there is no such regular file."_s);
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return stop(u"It cannot be read: %1."_s.arg(m_file.errorString()));
    m_progress = progress;
    if (!restart())
        return stop(
            u"It is no zip or tar archive, or one that is damaged or cut short."_s +
            (m_unpacker ? u" A zip or a recording that was compressed again must be unpacked first."_s : QString()));
    while (archive_entry* entry = nextFile()) {
        const char* inUtf8 = archive_entry_pathname_utf8(entry);
        const QString path = QString::fromUtf8(inUtf8 ? inUtf8 : archive_entry_pathname(entry));
        m_entries.push_back({path.startsWith("./"_L1) ? path.sliced(2) : path, archive_entry_size(entry)});
    }
    if (m_kind == Kind::CutZip && !m_isCancelled && !m_entries.empty()) {
        if (!read(countOf(m_entries) - 1, std::numeric_limits<int>::max(), progress))
            m_entries.pop_back();
        m_isAtEnd = true;
    }
    // The checksum follows the end of the tar.
    while (m_isAtEnd && m_unpacker && !nextBytes().isEmpty()) {
    }
    const auto stream = m_unpacker ? m_unpacker->state() : Unpacker::State::Whole;
    if (!m_isAtEnd || m_isCancelled || stream == Unpacker::State::Damaged || stream == Unpacker::State::CutShort)
        return stop(u"It is an archive that is damaged or cut short."_s);
    m_archive.reset();
    return {};
}

Result<QByteArray> ArchiveReader::read(int index, qint64 largest, const Progress& progress)
{
    const Entry& entry = m_entries.at(index);
    m_isCancelled = false;
    if (entry.size > largest)
        return stop(u"Its entry %1 holds more than the limit of %2 bytes."_s.arg(entry.path, QString::number(largest)));
    m_progress = progress;
    // libarchive only goes forward, so it starts again for an entry that it has passed.
    bool isThere = (m_archive && m_passed <= index) || restart();
    while (isThere && m_passed <= index)
        isThere = nextFile() != nullptr;

    QByteArray bytes;
    std::vector<char> chunk(1 << 16);
    la_ssize_t got = isThere ? 1 : -1;
    while (got > 0 && bytes.size() <= entry.size) {
        got = archive_read_data(m_archive.get(), chunk.data(), chunk.size());
        bytes.append(chunk.data(), std::max<la_ssize_t>(got, 0));
    }
    if (got == 0 && bytes.size() == entry.size)
        return bytes;
    return stop(u"Its entry %1 is damaged, or packed in a way that cannot be read."_s.arg(entry.path));
}

/// To libarchive, a cancelled call looks like damage.
std::unexpected<Error> ArchiveReader::stop(const QString& cause)
{
    m_archive.reset();
    return failureIn(m_file.fileName(), m_isCancelled ? cancellation().error().cause : cause);
}

bool ArchiveReader::restart()
{
    const auto supply = [](archive*, void* reader, const void** block) -> la_ssize_t {
        const QByteArrayView bytes = static_cast<ArchiveReader*>(reader)->nextBytes();
        *block = bytes.data();
        return bytes.size();
    };
    const auto seek = [](archive*, void* reader, la_int64_t offset, int whence) -> la_int64_t {
        QFile& file = static_cast<ArchiveReader*>(reader)->m_file;
        if (whence != SEEK_SET)
            offset += whence == SEEK_CUR ? file.pos() : file.size();
        return offset >= 0 && file.seek(offset) ? offset : ARCHIVE_FATAL;
    };
    m_archive.reset(archive_read_new(), archive_read_free);
    m_passed = 0;
    m_size = std::max<qint64>(m_file.size(), 1);
    m_file.seek(0);
    m_unpacker = isCompressed(m_file.read(longestSignature)) ? std::make_unique<Unpacker>(m_file) : nullptr;
    m_file.seek(0);
    archive_read_support_format_tar(m_archive.get());
    if (!m_unpacker) {
        (m_kind == Kind::CutZip ? archive_read_support_format_zip_streamable
                                : archive_read_support_format_zip_seekable)(m_archive.get());
        archive_read_set_seek_callback(m_archive.get(), seek);
    }
    return archive_read_open(m_archive.get(), this, nullptr, supply, nullptr) == ARCHIVE_OK;
}

/// Null at the end, and at any damage.
archive_entry* ArchiveReader::nextFile()
{
    for (archive_entry* entry = nullptr;;) {
        const int status = archive_read_next_header(m_archive.get(), &entry);
        m_isAtEnd = status == ARCHIVE_EOF;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) // It warns of a name in a foreign encoding.
            return nullptr;
        if (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr) {
            ++m_passed;
            return entry;
        }
    }
}

/// Empty at the end.
QByteArrayView ArchiveReader::nextBytes()
{
    for (;;) {
        m_isCancelled = m_isCancelled || !m_progress(static_cast<double>(m_file.pos()) / static_cast<double>(m_size));
        if (m_isCancelled || (m_unpacker && m_unpacker->state() != Unpacker::State::Reading))
            return {};
        if (!m_unpacker)
            return {m_block.data(), std::max<qint64>(m_file.read(m_block.data(), std::ssize(m_block)), 0)};
        if (const QByteArrayView bytes = m_unpacker->next(); !bytes.isEmpty())
            return bytes;
    }
}

} // namespace asmheat
