#include "core/record/source_snapshot.h"

#include "core/profile/source_finder.h"
#include "core/read/recording/manifest.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QDir>
#include <QDirIterator>

namespace asmheat {

SourceSnapshot::SourceSnapshot(const QStringList& folders, const QString& scratch)
{
    for (const QString& folder : folders) {
        if (!QFileInfo(folder).isDir())
            m_notes << u"There is no folder %1, so its sources are left out."_s.arg(folder);
        const QDir copy(u"%1/snapshot/%2"_s.arg(scratch, QString::number(m_copies.size())));
        m_copies << copy.path();
        for (QDirIterator files(folder, {u"*.java"_s, u"*.kt"_s, u"*.scala"_s}, QDir::Files | QDir::System,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QFileInfo original = files.nextFileInfo();
            QFile file(copy.filePath(QDir(folder).relativeFilePath(original.filePath())));
            QDir().mkpath(QFileInfo(file).path());
            QString& problem = m_problems[original.completeBaseName()];
            if (original.size() > largestSource)
                problem = u"%1 is left out, since it is larger than 16 MiB."_s.arg(original.filePath());
            else if (original.isFile() && QFile::copy(original.filePath(), file.fileName()) &&
                     file.open(QIODevice::ReadOnly))
                file.setFileTime(original.lastModified(), QFile::FileModificationTime);
            else
                problem = u"%1 is left out, since it cannot be read."_s.arg(original.filePath());
        }
    }
}

std::vector<ZipEntry> SourceSnapshot::takeFilesOf(const QSet<Method>& methods, const QDateTime& builtAt)
{
    std::vector<ZipEntry> entries;
    for (const Method& method : methods) {
        const QString stem = method.sourceStem();
        const auto mayBeThere = [this](const QString& path) {
            return m_problems.contains(QFileInfo(path).completeBaseName());
        };
        if (!method.isJava() || method.isOfPlatform() || m_taken.contains(stem) ||
            std::ranges::none_of(sourcePathsFor(stem), mayBeThere))
            continue;
        m_taken << stem;
        if (const auto source = findSource(stem, m_copies); source && source->doubt != SourceDoubt::OneOfSeveral) {
            const QFileInfo copy(source->name);
            const QString folder = builtAt.isValid() && copy.lastModified() > builtAt ? Manifest::newerSourceFolder
                                                                                      : Manifest::sourceFolder;
            entries.push_back({folder + stem + u'.' + copy.suffix(), contentsOf(copy.filePath())});
        } else if (const QString problem = m_problems.value(stem.section(u'/', -1)); !problem.isEmpty()) {
            m_notes << problem;
        }
    }
    std::ranges::sort(entries, {}, &ZipEntry::path);
    return entries;
}

} // namespace asmheat
