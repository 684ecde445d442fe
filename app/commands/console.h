#pragma once

#include "core/model/log.h"
#include "core/support/error.h"

#include <QCommandLineParser>
#include <QJsonObject>

#include <expected>
#include <functional>
#include <limits>

// What all commands share: exit statuses, the two output streams, and the reading of arguments.
namespace asmheat {

enum class ExitStatus : std::uint8_t { Success = 0, Failure = 1, WrongUsage = 2, Slower = 3 };

template<typename Value>
using OrExit = std::expected<Value, ExitStatus>;

/// Writes a result to standard output. A full disk or closed pipe is a failure.
ExitStatus printResult(const QString& text);
ExitStatus printResult(const QJsonObject& json);
ExitStatus printResult(const std::function<bool(QIODevice&)>& write);

/// Standard output is a terminal, and the user has not set `NO_COLOR`.
bool wantsColour();

/// To standard error. The text must be safe to print.
void printRemark(const QString& line);
ExitStatus printError(const Error& error);
ExitStatus printUsageError(const QString& text);
/// The same, to return as an `OrExit`.
std::unexpected<ExitStatus> wrongUsage(const QString& text);
/// `--OPTION takes WANTED.`
std::unexpected<ExitStatus> wrongValue(const QString& option, const QString& wanted);

/// `file:line: warning: text`
QString messageLine(const Log& log, const Message& message);
/// To standard error.
void printWarning(const Log& log, const Message& message);

inline constexpr int oneLog = 1;

struct Usage
{
    /// `dump LOG`
    QString synopsis;
    QString description;
    int mostArguments = std::numeric_limits<int>::max();
    bool needsLog = true;
};

/// Gives the positional arguments or, after `--help`, `--version` or wrong usage, the status to exit with.
OrExit<QStringList> parseArguments(QCommandLineParser& parser, const QStringList& arguments, const Usage& usage);

/// A number that is not negative, with or without its `unit`. Absent where the option is not given.
OrExit<std::optional<double>> numberIn(const QCommandLineParser& parser, const QString& option, const QString& wanted,
                                       const QString& unit = {});
OrExit<std::optional<double>> secondsIn(const QCommandLineParser& parser, const QString& option);

} // namespace asmheat
