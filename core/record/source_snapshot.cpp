#include "core/record/source_snapshot.h"

#include "core/profile/source_finder.h"
#include "core/read/jmh/comments.h"
#include "core/support/text.h"

#include <QDir>
#include <QDirIterator>

namespace asmheat {

SourceSnapshot::SourceSnapshot(const QStringList& folders, QString scratch, QDateTime builtAt)
    : m_scratch(std::move(scratch))
    , m_builtAt(std::move(builtAt))
{
    for (const QString& folder : folders) {
        const QDir copy(u"%1/snapshot/%2"_s.arg(m_scratch, QString::number(m_copies.size())));
        m_copies << copy.path();
        for (QDirIterator files(folder, {u"*.java"_s, u"*.kt"_s, u"*.scala"_s}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QFileInfo original = files.nextFileInfo();
            QFile file(copy.filePath(QDir(folder).relativeFilePath(original.filePath())));
            QDir().mkpath(QFileInfo(file).path());
            if (QFile::copy(original.filePath(), file.fileName()) && file.open(QIODevice::ReadOnly))
                file.setFileTime(original.lastModified(), QFile::FileModificationTime);
        }
    }
}

void SourceSnapshot::addFramesOf(const Report& report)
{
    std::set<std::string_view> methods;
    for (const Region& region : report.regions) {
        for (const Instruction& instruction : region.instructions) {
            for (const PrintedFrame& frame : parseComments(instruction).frames)
                methods.insert(frame.method);
        }
    }
    for (const std::string_view method : methods)
        m_classes.insert(methodOfFrame(method).sourceStem());
}

std::vector<Manifest::Source> SourceSnapshot::keepNamedFiles() const
{
    std::vector<Manifest::Source> kept;
    for (const QString& stem : m_classes) {
        const auto source = findSource(stem, m_copies);
        if (!source || source->doubt == SourceDoubt::OneOfSeveral)
            continue;
        const QFileInfo copy(source->name);
        const QString path = u"sources/%1.%2"_s.arg(stem, copy.suffix());
        const QFileInfo target(QDir(m_scratch).filePath(path));
        if (target.dir().mkpath(u"."_s) && QFile::copy(copy.filePath(), target.filePath()))
            kept.push_back({path, m_builtAt.isValid() && copy.lastModified() > m_builtAt});
    }
    return kept;
}

} // namespace asmheat
