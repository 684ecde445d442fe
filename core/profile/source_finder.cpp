#include "core/profile/source_finder.h"

#include "core/read/text/archive_reader.h"
#include "core/support/text.h"

#include <QDir>
#include <QDirIterator>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStringDecoder>

namespace asmheat {

namespace {

Result<std::optional<SourceFile>> findInArchive(const QString& path, const QStringList& paths, const Progress& progress)
{
    const auto archive = openArchive(path, progress);
    if (!archive)
        return std::unexpected(archive.error());
    const auto& entries = (*archive)->entries();
    // Since JDK 9, each module has a folder of its own.
    for (const int folders : {0, 1}) {
        for (const QString& wanted : paths) {
            const auto entry = std::ranges::find_if(entries, [&](const ArchiveReader::Entry& each) {
                return each.path.endsWith(wanted) && each.path.section(u'/', folders) == wanted &&
                       each.size <= largestSource;
            });
            if (entry != entries.end())
                return (*archive)
                    ->read(static_cast<int>(entry - entries.begin()), largestSource, progress)
                    .transform([&](const QByteArray& bytes) {
                        return std::optional(sourceFileOf(path + u'/' + entry->path, bytes));
                    });
        }
    }
    return std::nullopt;
}

std::optional<SourceFile> findInFolder(const QString& folder, const QStringList& paths,
                                       QDirIterator::IteratorFlags depth, const QString& preferredFolder,
                                       const Progress& progress)
{
    const auto read = [](const QString& path) {
        QFile file(path);
        const bool isReadable =
            QFileInfo(path).isFile() && file.size() <= largestSource && file.open(QIODevice::ReadOnly);
        return isReadable ? std::optional(sourceFileOf(path, file.readAll())) : std::nullopt;
    };
    QStringList names;
    for (const QString& path : paths) {
        if (auto file = read(QDir(folder).filePath(path)))
            return file;
        names << path.section(u'/', -1);
    }

    // Kotlin and Scala need not keep a package in a folder of its name.
    const QString package = paths.front().section(u'/', 0, -2).replace(u'/', u'.');
    const QRegularExpression declaration(uR"(^\s*package\s+%1\s*;?\s*$)"_s.arg(QRegularExpression::escape(package)));
    std::vector<SourceFile> found;
    for (QDirIterator entries(folder, QDir::Files, depth); entries.hasNext() && progress(0);) {
        const QString path = entries.next();
        auto file = names.contains(entries.fileName()) ? read(path) : std::nullopt;
        if (file && (package.isEmpty() || file->lines.indexOf(declaration) >= 0))
            found.push_back(std::move(*file));
    }
    const auto isPreferred = [&](const SourceFile& file) {
        return QStringView(file.name).mid(folder.size()).contains(u"/%1/"_s.arg(preferredFolder));
    };
    if (std::ranges::any_of(found, isPreferred))
        std::erase_if(found, std::not_fn(isPreferred));
    if (found.empty())
        return std::nullopt;
    SourceFile first = std::ranges::min(found, {}, &SourceFile::name);
    if (std::ranges::any_of(found, [&first](const SourceFile& other) { return other.lines != first.lines; }))
        first.doubt = SourceDoubt::OneOfSeveral;
    return first;
}

} // namespace

std::optional<SourceFile> findSourceBeside(const QString& stem, const QString& folder)
{
    return findInFolder(folder, sourcePathsFor(stem), QDirIterator::NoIteratorFlags, {}, ignoreProgress);
}

Result<SourceFile> findSource(const QString& stem, const QStringList& places, const QString& preferredFolder,
                              const Progress& progress)
{
    std::optional<Error> unreadable;
    for (const QString& place : places) {
        const auto file =
            QFileInfo(place).isFile()
                ? findInArchive(place, sourcePathsFor(stem), progress)
                : findInFolder(place, sourcePathsFor(stem), QDirIterator::Subdirectories, preferredFolder, progress);
        if (!file)
            unreadable = unreadable.value_or(file.error());
        else if (const std::optional<SourceFile>& found = *file)
            return *found;
    }
    if (unreadable)
        return std::unexpected(*unreadable);
    return failure(u"There is no %1.java, .kt or .scala."_s.arg(stem),
                   places.isEmpty() ? u"No source folder has been named."_s
                                    : u"It was looked for in: %1."_s.arg(places.join(u", "_s)));
}

SourceFile sourceFileOf(const QString& name, const QByteArray& bytes)
{
    QStringList lines = QString(QStringDecoder(QStringDecoder::Utf8).decode(bytes))
                            .remove(u'\r')
                            .replace(u'\t', "    "_L1)
                            .split(u'\n');
    std::ranges::transform(lines, lines.begin(), printable);
    return {name, lines};
}

/// Kotlin puts the functions of `Name.kt` into the class `NameKt`.
QStringList sourcePathsFor(const QString& stem)
{
    QStringList paths{stem + u".java"_s, stem + u".kt"_s, stem + u".scala"_s};
    if (stem.endsWith("Kt"_L1))
        paths << stem.chopped(2) + u".kt"_s;
    return paths;
}

QStringList stemsDeclaredIn(const QString& text)
{
    static const QRegularExpression package(uR"(^\s*package\s+([\w.]+))"_s, QRegularExpression::MultilineOption);
    static const QRegularExpression type(uR"(^(?:[a-z-]+ +)*(?:class|record|enum|interface|object) +(\w+))"_s,
                                         QRegularExpression::MultilineOption);
    const QString folder = package.match(text).captured(1).replace(u'.', u'/');
    QStringList stems;
    for (const QRegularExpressionMatch& match : type.globalMatch(text))
        stems << (folder.isEmpty() ? match.captured(1) : folder + u'/' + match.captured(1));
    return stems;
}

} // namespace asmheat
