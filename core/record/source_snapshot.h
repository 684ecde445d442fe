#pragma once

#include "core/model/method.h"
#include "core/model/recipe.h"
#include "core/read/text/zip_writer.h"

#include <QDateTime>
#include <QMap>
#include <QSet>

namespace asmheat {

/// A copy of the user's sources from before a run starts, since they may go on editing while it runs.
class SourceSnapshot
{
public:
    /// It works in `scratch`.
    SourceSnapshot(const Recipe& recipe, const QString& scratch);

    /// The files of these methods that it has not given before. Those that are newer than `builtAt` are marked.
    std::vector<ZipEntry> takeFilesOf(const QSet<Method>& methods, const QDateTime& builtAt);
    /// About what it had to leave out.
    const QStringList& notes() const { return m_notes; }
    /// As in `Log`.
    const QMap<QString, QString>& checksums() const { return m_checksums; }

private:
    void addChecksum(const QString& name, const QString& path);

    QStringList m_copies;
    QMap<QString, QString> m_checksums;
    /// Where a program that is no project may have its sources. They may be as large as a home folder, and are not
    /// copied.
    QStringList m_looseFolders;
    /// By the name of a file without its extension: why it could not be copied, or else nothing.
    QHash<QString, QString> m_problems;
    QSet<QString> m_taken;
    QStringList m_notes;
};

/// Of a jar, or of the newest class in a folder.
QDateTime timeOfBuild(const QString& path);

} // namespace asmheat
