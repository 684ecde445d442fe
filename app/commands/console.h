#pragma once

#include "core/model/log.h"
#include "core/support/error.h"

#include <QCommandLineParser>
#include <QJsonObject>

#include <expected>
#include <functional>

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

/// `file:line: warning: text`
QString messageLine(const Log& log, const Message& message);
/// To standard error, without the notes.
void printWarnings(const Log& log);
void printWarning(const Log& log, const Message& message);

struct Usage
{
    /// `dump LOG`
    QString synopsis;
    QString description;
    int fewestArguments = 1;
    int mostArguments = 1;
};

/// Gives the positional arguments or, after `--help`, `--version` or wrong usage, the status to exit with.
OrExit<QStringList> parseArguments(QCommandLineParser& parser, const QStringList& arguments, const Usage& usage);

} // namespace asmheat
