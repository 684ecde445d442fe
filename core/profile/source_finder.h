#pragma once

#include "core/model/log.h"
#include "core/support/error.h"
#include "core/support/progress.h"

namespace asmheat {

struct SourceFile
{
    /// A path, or one within an archive.
    QString name;
    QStringList lines;
};

/// `org.example.Outer$Inner::run` gives `org/example/Outer`.
QString sourceStemOf(const QString& method);

/// The `src.zip` of the JDK that ran the benchmark, as far as its path tells, and the example's own sources.
QStringList impliedSourcePlaces(const ForkRef& fork);

/// Looks for the method's Java, Kotlin or Scala file in folders, at any depth, and in archives. The error says what
/// was looked for, and where.
Result<SourceFile> findSource(const QString& method, const QStringList& places,
                              const Progress& progress = ignoreProgress);

} // namespace asmheat
