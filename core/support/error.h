#pragma once

#include <QString>

#include <expected>
#include <optional>

namespace asmheat {

/// Why something could not be done, and what would help.
struct Error
{
    QString file;
    std::optional<int> line;
    QString cause;
    QString remedy;

    /// `file:line: cause remedy`, safe to print.
    QString text() const;
};

template<typename Value>
using Result = std::expected<Value, Error>;

/// A `Result` whose error names no file.
std::unexpected<Error> failure(const QString& cause, const QString& remedy = {});
/// One whose error is about `file`.
std::unexpected<Error> failureIn(const QString& file, const QString& cause, const QString& remedy = {});
/// The `Result` of loading that its `Progress` gave up on.
std::unexpected<Error> cancellation();

} // namespace asmheat
