#include "core/record/source_snapshot.h"

#include "core/profile/source_finder.h"
#include "core/profile/source_places.h"
#include "core/read/recording/manifest.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QDirIterator>

namespace asmheat {

namespace {

QStringList sourceFoldersFor(const Recipe& recipe)
{
    if (!recipe.keepsSources)
        return {};
    const QDir base(recipe.folder);
    QStringList folders =
        mapped(recipe.sourceFolders, [&base](const QString& folder) { return base.absoluteFilePath(folder); });
    const auto jar = std::ranges::find_if(
        recipe.command, [](const QString& word) { return word.endsWith(".jar"_L1) && !word.contains(u':'); });
    for (const QString& path : {recipe.jar, jar == recipe.command.end() ? QString() : *jar, u"."_s}) {
        if (folders.isEmpty() && !path.isEmpty())
            folders = sourceFoldersOfProject(QFileInfo(base.absoluteFilePath(path)).path());
    }
    return folders.isEmpty() && base.exists(u"src"_s) ? QStringList{base.filePath(u"src"_s)} : folders;
}

} // namespace

SourceSnapshot::SourceSnapshot(const Recipe& recipe, const QString& scratch)
{
    if (recipe.isProgram && recipe.keepsSources && recipe.sourceFolders.isEmpty()) {
        for (const QString& word : recipe.command) {
            if (word.endsWith(".java"_L1))
                m_looseFolders << QFileInfo(QDir(recipe.folder), word).path();
        }
        m_looseFolders << recipe.folder;
    }
    for (const auto all = sourceFoldersFor(recipe); const QString& folder : all) {
        if (!QFileInfo(folder).isDir())
            m_notes << u"There is no folder %1, so its sources are left out."_s.arg(folder);
        const QDir copy(u"%1/snapshot/%2"_s.arg(scratch, QString::number(m_copies.size())));
        m_copies << copy.path();
        for (const auto files = buildFilesAround(folder); const QFileInfo& file : files)
            addChecksum(file.fileName(), file.filePath());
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
            addChecksum(copy.relativeFilePath(file.fileName()), file.fileName());
        }
    }
}

void SourceSnapshot::addChecksum(const QString& name, const QString& path)
{
    // The files of one name in several modules share a checksum.
    QString& checksum = m_checksums[name];
    checksum = QString::fromLatin1(
        QCryptographicHash::hash(checksum.toLatin1() + contentsOf(path), QCryptographicHash::Sha256).first(6).toHex());
}

std::vector<ZipEntry> SourceSnapshot::takeFilesOf(const QSet<Method>& methods, const QDateTime& builtAt)
{
    std::vector<ZipEntry> entries;
    for (const Method& method : methods) {
        const QString stem = method.sourceStem();
        const auto mayBeThere = [this](const QString& path) {
            return m_problems.contains(QFileInfo(path).completeBaseName());
        };
        if (!method.isJava() || method.isOfPlatform() || m_taken.contains(stem))
            continue;
        m_taken << stem;
        std::optional<SourceFile> source;
        if (auto found = std::ranges::any_of(sourcePathsFor(stem), mayBeThere) ? findSource(stem, m_copies)
                                                                               : std::unexpected(Error()))
            source = std::move(*found);
        for (const QString& folder : std::as_const(m_looseFolders))
            source = source ? source : findSourceBeside(stem, folder);
        if (source && source->doubt != SourceDoubt::OneOfSeveral) {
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

QDateTime timeOfBuild(const QString& path)
{
    if (const QFileInfo jar(path); !jar.isDir())
        return jar.lastModified();
    QDateTime newest;
    for (QDirIterator files(path, {u"*.class"_s}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        newest = std::max(newest, files.nextFileInfo().lastModified());
    return newest;
}

} // namespace asmheat
