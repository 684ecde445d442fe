#include "core/profile/users_code.h"

#include "core/profile/source_places.h"
#include "core/support/text.h"

#include <QDirIterator>

namespace asmheat {

namespace {

QSet<QString> foldersWithSources(const Log& log)
{
    QSet<QString> folders;
    for (const KeptSource& source : log.sources)
        folders << source.path.section(u'/', 0, -2);
    for (const auto all = sourceFoldersOf(log); const QString& folder : all) {
        for (QDirIterator files(folder, {u"*.java"_s, u"*.kt"_s, u"*.scala"_s}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            folders << files.nextFileInfo().path();
    }
    QSet<QString> ends;
    for (const QString& folder : std::as_const(folders)) {
        for (qsizetype slash = folder.indexOf(u'/'); slash >= 0; slash = folder.indexOf(u'/', slash + 1))
            ends << folder.sliced(slash + 1);
    }
    return ends + folders;
}

} // namespace

UsersCode::UsersCode(const Log& log, const Benchmark& benchmark)
    : m_folders(&log.memo.of(&log, [&log] { return foldersWithSources(log); }))
{
    QString name = benchmark.name.isEmpty() ? benchmark.resultName : benchmark.name;
    if (benchmark.program)
        name = benchmark.program->mainClass + QStringLiteral(".main");
    // A nested class is named with a dot too, and begins with a capital.
    QStringList parts = name.section(u'.', 0, -3).split(u'.', Qt::SkipEmptyParts);
    while (!parts.isEmpty() && parts.back().front().isUpper())
        parts.removeLast();
    if (!parts.isEmpty())
        m_package = parts.join(u'/');
}

bool UsersCode::has(const Method& method) const
{
    if (method.isOfPlatform())
        return false;
    const QString package = method.sourceStem().section(u'/', 0, -2);
    if (package.isEmpty() || package == m_package || m_folders->contains(package))
        return true;
    if (!m_package)
        return m_folders->isEmpty();
    return !m_folders->contains(*m_package) && (package + u'/').startsWith(m_package->section(u'/', 0, 1) + u'/');
}

} // namespace asmheat
