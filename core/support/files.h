#pragma once

#include "core/support/error.h"

#include <QByteArray>
#include <QStringList>

namespace asmheat {

/// Empty for one that cannot be read.
QByteArray contentsOf(const QString& path);

/// Writes all of it or nothing: a failure leaves an existing file as it was.
Result<void> writeFile(const QString& path, const QByteArray& bytes);

std::unexpected<Error> unwritable(const QString& path, const QString& reason, const QString& remedy = {});

/// Under any name, and through symbolic and hard links.
bool isOneOfFiles(const QString& path, const QStringList& files);

} // namespace asmheat
