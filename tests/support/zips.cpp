#include "tests/support/zips.h"

#include "core/read/text/archive_reader.h"
#include "core/read/text/source.h"
#include "core/read/text/zip_writer.h"
#include "tests/support/logs.h"

#include <QFile>

namespace asmheat::test {

QString storedRecording(int format)
{
    return fixturePath(u"../stored/recording-%1.asmheat"_s.arg(format));
}

QString storedProgram()
{
    return fixturePath(QStringLiteral("../stored/recording-2-program.asmheat"));
}

ZipEntries entriesOfZip(const QString& path)
{
    const auto reader = openArchive(path, ignoreProgress).value();
    ZipEntries entries;
    for (const int index : indicesOf(reader->entries()))
        entries[reader->entries()[index].path] = reader->read(index, largestLog, ignoreProgress).value();
    return entries;
}

QString writeZipOf(const QString& path, const ZipEntries& entries)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        qFatal() << file.errorString();
    std::vector<ZipEntry> all;
    for (const auto& [name, bytes] : entries)
        all.push_back({name, bytes});
    ZipWriter().append(file, all).value();
    return path;
}

} // namespace asmheat::test
