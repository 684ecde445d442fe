#include "tests/support/zips.h"

#include "core/read/text/archives.h"
#include "core/read/text/source.h"
#include "tests/support/logs.h"

#include <QFile>

namespace asmheat::test {

QString storedRecording()
{
    return fixturePath(u"../stored/recording-1.asmheat"_s);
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
    const auto zip = makeZipWriter(file);
    for (const auto& [name, bytes] : entries)
        zip->add(name, bytes).value();
    zip->finish().value();
    return path;
}

} // namespace asmheat::test
