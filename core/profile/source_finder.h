#pragma once

#include "core/model/log.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace asmheat {

inline constexpr qint64 largestSource = qint64{16} << 20;

/// Why a file may not be the text that was compiled.
enum class SourceDoubt : std::uint8_t { None, Newer, OneOfSeveral };

struct SourceFile
{
    /// A path, or one within an archive.
    QString name;
    QStringList lines;
    SourceDoubt doubt = SourceDoubt::None;
};

/// The names that the file of that stem can have: Java's, Kotlin's and Scala's.
QStringList sourcePathsFor(const QString& stem);
/// Those of its top-level classes, which need not have the name of the file.
QStringList stemsDeclaredIn(const QString& text);
SourceFile sourceFileOf(const QString& name, const QByteArray& bytes);

/// The file of a `Method::sourceStem`, right in the folder, or at its package's path below it.
std::optional<SourceFile> findSourceBeside(const QString& stem, const QString& folder);

/// Looks for the Java, Kotlin or Scala file in folders, at any depth, and in archives. The error says what
/// was looked for, and where. Of several that differ, one below a folder named `preferredFolder` wins.
Result<SourceFile> findSource(const QString& stem, const QStringList& places, const QString& preferredFolder = {},
                              const Progress& progress = ignoreProgress);

} // namespace asmheat
