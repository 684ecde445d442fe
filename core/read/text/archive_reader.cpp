#include "core/read/text/archive_reader.h"

#include "core/support/ranges.h"

#include <QFile>
#include <QFileInfo>

#include <archive.h>
#include <archive_entry.h>
#include <array>

namespace asmheat {

using namespace Qt::StringLiterals;

namespace {

/// libarchive only goes forward, so it starts again for an entry that it has passed.
class ForwardReader final : public ArchiveReader
{
public:
    ForwardReader(const QString& path, bool isCutZip)
        : m_file(path)
        , m_isCutZip(isCutZip)
    {
    }

    Result<void> list(const Progress& progress)
    {
        if (!QFileInfo(m_file).isFile())
            return failure(u"It cannot be read: there is no such regular file."_s);
        if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            return failure(u"It cannot be read: %1."_s.arg(m_file.errorString()));
        m_progress = progress;
        if (!restart())
            return failure(whyStopped(u"It is no zip or tar archive, or one that is damaged or cut short."_s));
        while (archive_entry* entry = nextFile()) {
            const char* inUtf8 = archive_entry_pathname_utf8(entry);
            const QString path = QString::fromUtf8(inUtf8 ? inUtf8 : archive_entry_pathname(entry));
            m_entries.push_back({path.startsWith("./"_L1) ? path.sliced(2) : path, archive_entry_size(entry)});
        }
        if (m_isCutZip && !m_isCancelled && !m_entries.empty()) {
            if (!read(countOf(m_entries) - 1, std::numeric_limits<int>::max(), progress))
                m_entries.pop_back();
            m_status = ARCHIVE_EOF;
        }
        // The checksum follows the end of the tar.
        while (m_status == ARCHIVE_EOF && m_unpacker && !nextBytes().isEmpty()) {
        }
        if (m_status != ARCHIVE_EOF || m_isCancelled || isStreamBroken())
            return failure(whyStopped(u"It is an archive that is damaged or cut short."_s));
        m_archive.reset();
        return {};
    }

    const std::vector<Entry>& entries() const override { return m_entries; }

    Result<QByteArray> read(int index, qint64 largest, const Progress& progress) override
    {
        const Entry& entry = m_entries.at(index);
        if (entry.size > largest)
            return failure(
                u"Its entry %1 holds more than the limit of %2 bytes."_s.arg(entry.path, QString::number(largest)));
        m_progress = progress;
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
        return failure(
            whyStopped(u"Its entry %1 is damaged, or packed in a way that cannot be read."_s.arg(entry.path)));
    }

private:
    std::unexpected<Error> failure(const QString& cause)
    {
        m_archive.reset();
        return std::unexpected(Error{.file = m_file.fileName(), .cause = cause});
    }

    QString whyStopped(const QString& otherwise) const
    {
        return m_isCancelled ? u"Loading was cancelled."_s : otherwise;
    }

    bool isStreamBroken() const
    {
        return m_unpacker &&
               (m_unpacker->state() == Unpacker::State::Damaged || m_unpacker->state() == Unpacker::State::CutShort);
    }

    bool restart()
    {
        m_archive.reset(archive_read_new());
        m_passed = 0;
        m_isCancelled = false;
        m_size = std::max<qint64>(m_file.size(), 1);
        m_file.seek(0);
        m_unpacker = compressionOf(m_file.read(longestSignature)) ? std::make_unique<Unpacker>(m_file) : nullptr;
        m_file.seek(0);
        archive_read_support_format_tar(m_archive.get());
        if (!m_unpacker) {
            (m_isCutZip ? archive_read_support_format_zip_streamable
                        : archive_read_support_format_zip_seekable)(m_archive.get());
            archive_read_set_seek_callback(m_archive.get(), seek);
        }
        return archive_read_open(m_archive.get(), this, nullptr, supply, nullptr) == ARCHIVE_OK;
    }

    /// Null at the end, and at any damage.
    archive_entry* nextFile()
    {
        for (archive_entry* entry = nullptr;;) {
            m_status = archive_read_next_header(m_archive.get(), &entry);
            if (m_status != ARCHIVE_OK && m_status != ARCHIVE_WARN) // It warns of a name in a foreign encoding.
                return nullptr;
            if (archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr) {
                ++m_passed;
                return entry;
            }
        }
    }

    /// Empty at the end.
    QByteArrayView nextBytes()
    {
        for (;;) {
            m_isCancelled =
                m_isCancelled || !m_progress(static_cast<double>(m_file.pos()) / static_cast<double>(m_size));
            if (m_isCancelled || (m_unpacker && m_unpacker->state() != Unpacker::State::Reading))
                return {};
            if (!m_unpacker)
                return {m_block.data(), std::max<qint64>(m_file.read(m_block.data(), std::ssize(m_block)), 0)};
            if (const QByteArrayView bytes = m_unpacker->next(); !bytes.isEmpty())
                return bytes;
        }
    }

    static la_ssize_t supply(archive* /*archive*/, void* reader, const void** block)
    {
        const QByteArrayView bytes = static_cast<ForwardReader*>(reader)->nextBytes();
        *block = bytes.data();
        return bytes.size();
    }

    static la_int64_t seek(archive* /*archive*/, void* reader, la_int64_t offset, int whence)
    {
        QFile& file = static_cast<ForwardReader*>(reader)->m_file;
        if (whence != SEEK_SET)
            offset += whence == SEEK_CUR ? file.pos() : file.size();
        return offset >= 0 && file.seek(offset) ? offset : ARCHIVE_FATAL;
    }

    QFile m_file;
    bool m_isCutZip;
    qint64 m_size = 1;
    /// Small, since one is read for each header of a zip.
    std::array<char, 4096> m_block{};
    /// Null for a file that is not compressed as a whole.
    std::unique_ptr<Unpacker> m_unpacker;
    /// Of the call that is under way.
    Progress m_progress;
    bool m_isCancelled = false;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{nullptr, archive_read_free};
    int m_status = ARCHIVE_OK;
    /// How many of the entries' headers lie behind.
    int m_passed = 0;
    std::vector<Entry> m_entries;
};

Result<std::unique_ptr<ArchiveReader>> listedReader(const QString& path, bool isCutZip, const Progress& progress)
{
    auto reader = std::make_unique<ForwardReader>(path, isCutZip);
    if (const auto listed = reader->list(progress); !listed)
        return std::unexpected(listed.error());
    return reader;
}

} // namespace

Result<std::unique_ptr<ArchiveReader>> openArchive(const QString& path, const Progress& progress)
{
    return listedReader(path, false, progress);
}

Result<std::unique_ptr<ArchiveReader>> openCutZip(const QString& path, const Progress& progress)
{
    return listedReader(path, true, progress);
}

} // namespace asmheat
