#pragma once

#include <QString>

#include <map>

namespace asmheat::test {

using ZipEntries = std::map<QString, QByteArray>;

/// `Sums.plain` and `Sums.weighted`, with two forks each.
QString storedRecording(int format = 1);
/// Of `java Split.java`.
QString storedProgram();
ZipEntries entriesOfZip(const QString& path);
/// Returns the path.
QString writeZipOf(const QString& path, const ZipEntries& entries);

} // namespace asmheat::test
