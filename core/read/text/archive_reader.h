#pragma once

#include "core/read/text/compression.h"
#include "core/support/error.h"
#include "core/support/progress.h"

#include <QIODevice>

#include <memory>
#include <vector>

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

    ArchiveReader() = default;
    Q_DISABLE_COPY_MOVE(ArchiveReader)
    virtual ~ArchiveReader() = default;

    /// Its regular files, in the order in which they are quickest to read.
    virtual const std::vector<Entry>& entries() const = 0;
    /// The verified bytes of one of the `entries`, unless there are more than `largest`. Of a zip, nothing else is
    /// unpacked. A compressed tar is unpacked up to the entry, from the last one read if that lies before it.
    virtual Result<QByteArray> read(int index, qint64 largest, const Progress& progress) = 0;
};

/// A zip, or a tar with any `Compression` or none. A compressed tar is read to its end, for its checksums.
Result<std::unique_ptr<ArchiveReader>> openArchive(const QString& path, const Progress& progress);
/// The whole entries of a zip that has lost its directory, as one has whose writing was cut off.
Result<std::unique_ptr<ArchiveReader>> openCutZip(const QString& path, const Progress& progress);

} // namespace asmheat
