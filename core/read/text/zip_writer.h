#pragma once

#include "core/support/error.h"

#include <QFileDevice>

#include <span>
#include <vector>

namespace asmheat {

struct ZipEntry
{
    QString path;
    QByteArray bytes;
};

/// Writes a zip that is whole after each step. Each entry's size comes before its bytes, so that the entries can be
/// read even if a step is cut off.
class ZipWriter
{
public:
    /// The file must be empty, or hold what the earlier steps wrote. After a failure it holds that again, if it can.
    /// Earlier entries whose paths begin with `replaced` leave the directory.
    Result<void> append(QFileDevice& file, std::span<const ZipEntry> entries, const QString& replaced = {});

private:
    struct Listed
    {
        QString path;
        /// Its record in the directory.
        QByteArray record;
    };

    static QByteArray directoryOf(const std::vector<Listed>& entries, qint64 offset);

    std::vector<Listed> m_listed;
    /// Where the directory begins.
    qint64 m_end = 0;
};

} // namespace asmheat
