#pragma once

#include <QString>

#include <map>

namespace asmheat::test {

using ZipEntries = std::map<QString, QByteArray>;

/// The recording of the first format: `Sums.plain` and `Sums.weighted`, with two forks each.
QString storedRecording();
ZipEntries entriesOfZip(const QString& path);
/// Returns the path.
QString writeZipOf(const QString& path, const ZipEntries& entries);

} // namespace asmheat::test
