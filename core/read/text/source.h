#pragma once

#include "core/read/text/compression.h"

namespace asmheat {

/// The most text that a log may hold. Line numbers and indices are `int`.
inline constexpr qint64 largestLog = std::numeric_limits<int>::max();

/// The name that stands for standard input.
inline constexpr QStringView standardInput = u"-";

/// Reads a whole file or standard input. It is never mapped, since JMH may be rewriting it.
Result<QByteArray> readBytes(const QString& path, const Progress& progress);

/// Turns a file's bytes, compressed or not, into UTF-8 without a byte-order mark, in place where they already are. A
/// JFR file is only unpacked.
Result<FileText> decodeText(QByteArray bytes, const Progress& progress = ignoreProgress);

/// Enough of a file's text to tell what it is. Empty for anything but a readable file, and an error if its
/// start cannot be unpacked.
Result<QByteArray> peekText(const QString& path);

} // namespace asmheat
