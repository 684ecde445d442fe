#pragma once

#include "core/model/method.h"
#include "core/read/text/zip_writer.h"

#include <QDateTime>
#include <QSet>

namespace asmheat {

/// A copy of the user's sources from before JMH starts, since they may go on editing while it runs.
class SourceSnapshot
{
public:
    /// It works in `scratch`.
    SourceSnapshot(const QStringList& folders, const QString& scratch);

    /// The files of these methods that it has not given before. Those that are newer than `builtAt` are marked.
    std::vector<ZipEntry> takeFilesOf(const QSet<Method>& methods, const QDateTime& builtAt);
    /// About what it had to leave out.
    const QStringList& notes() const { return m_notes; }

private:
    QStringList m_copies;
    /// By the name of a file without its extension: why it could not be copied, or else nothing.
    QHash<QString, QString> m_problems;
    QSet<QString> m_taken;
    QStringList m_notes;
};

} // namespace asmheat
