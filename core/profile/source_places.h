#pragma once

#include "core/profile/source_finder.h"

#include <QFileInfo>

namespace asmheat {

/// The top folder of the Maven or Gradle project that this one lies in. Empty where there is none.
QString projectAround(const QString& folder);
/// Those in the folder, and in each above it up to the project's.
QFileInfoList buildFilesAround(const QString& folder);
/// The `src` folders of that project and its modules.
QStringList sourceFoldersOfProject(const QString& folder);

/// Where the user's sources may be: in the places that they named, beside the log, and in the project around it.
QStringList sourceFoldersOf(const Log& log);

/// The source of a method that the fork ran. It is looked for in the recording, in the user's `places`, beside the log,
/// in the project around it, and in the JDK.
Result<SourceFile> sourceOf(const ForkRef& fork, const Method& method, const QStringList& places,
                            const Progress& progress = ignoreProgress);

/// Null unless it is found unasked. It lasts as long as the log.
const SourceFile* usersSourceOf(const ForkRef& fork, const Method& method);
/// The text of a line of the user's own code. Empty unless its file is found unasked, and is surely the one that ran.
QString sourceTextOf(const ForkRef& fork, const JavaLine& line);
/// `Csv.java`, or what a recording has in its place, such as `Csv.kt`. A name that smacks of Kotlin or Scala gets no
/// extension.
QString sourceFileNameOf(const Log& log, const Method& method);

} // namespace asmheat
