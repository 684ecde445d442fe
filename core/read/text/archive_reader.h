#pragma once

#include "core/read/text/compression.h"

#include <QFile>

#include <array>
#include <memory>

struct archive;
struct archive_entry;

namespace asmheat {

/// An open zip or tar file, for one thread at a time.
class ArchiveReader
{
public:
    struct Entry
    {
        /// As the archive has it, less a leading `./`. It may be absolute, hold `..`, or occur twice.
        QString path;
        /// Unpacked, as the archive claims.
        qint64 size = 0;
    };

    /// A zip whose writing was cut off has lost its directory, but its whole entries can be read.
    enum class Kind : std::uint8_t { Whole, CutZip };

    /// Its regular files, in the order in which they are quickest to read.
    const std::vector<Entry>& entries() const { return m_entries; }
    /// The verified bytes of one of the `entries`, unless there are more than `largest`. Of a zip, nothing else is
    /// unpacked. A compressed tar is unpacked up to the entry, from the last one read if that lies before it.
    Result<QByteArray> read(int index, qint64 largest, const Progress& progress);

private:
    friend Result<std::unique_ptr<ArchiveReader>> openArchive(const QString& path, const Progress& progress, Kind kind);

    Result<void> list(const Progress& progress);
    std::unexpected<Error> stop(const QString& cause);
    bool restart();
    archive_entry* nextFile();
    QByteArrayView nextBytes();

    QFile m_file;
    Kind m_kind = Kind::Whole;
    qint64 m_size = 1;
    /// Small, since one is read for each header of a zip.
    std::array<char, 4096> m_block{};
    /// Null for a file that is not compressed as a whole.
    std::unique_ptr<Unpacker> m_unpacker;
    /// Of the call that is under way.
    Progress m_progress;
    bool m_isCancelled = false;
    std::shared_ptr<archive> m_archive;
    bool m_isAtEnd = false;
    /// How many of the entries' headers lie behind.
    int m_passed = 0;
    std::vector<Entry> m_entries;
};

/// A zip, or a tar with any compression or none. A compressed tar is read to its end, for its checksums.
Result<std::unique_ptr<ArchiveReader>> openArchive(const QString& path, const Progress& progress,
                                                   ArchiveReader::Kind kind = ArchiveReader::Kind::Whole);

} // namespace asmheat
