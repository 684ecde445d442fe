#include "app/commands/console.h"

#include "core/support/text.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>

#include <cmath>
#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace asmheat {

namespace {

QString helpText(const QCommandLineParser& parser, const Usage& usage)
{
    // Qt's first line knows nothing of subcommands.
    return u"Usage: asmheat %1\n\n%2\n%3"_s.arg(usage.synopsis, usage.description, parser.helpText().section(u'\n', 1));
}

} // namespace

ExitStatus printResult(const QString& text)
{
    return printResult([bytes = text.toUtf8()](QIODevice& out) { return out.write(bytes) == bytes.size(); });
}

ExitStatus printResult(const std::function<bool(QIODevice&)>& write)
{
    QFile out;
    if (out.open(stdout, QIODevice::WriteOnly) && write(out) && out.flush())
        return ExitStatus::Success;
    return printError({.file = u"standard output"_s, .cause = u"It cannot be written: %1."_s.arg(out.errorString())});
}

ExitStatus printError(const Error& error)
{
    printRemark(u"asmheat: "_s + error.text());
    return ExitStatus::Failure;
}

ExitStatus printUsageError(const QString& text)
{
    QStringList lines = text.split(u'\n');
    std::ranges::transform(lines, lines.begin(), printable);
    printRemark(u"asmheat: "_s + lines.join(u'\n'));
    return ExitStatus::WrongUsage;
}

std::unexpected<ExitStatus> wrongUsage(const QString& text)
{
    return std::unexpected(printUsageError(text));
}

std::unexpected<ExitStatus> wrongValue(const QString& option, const QString& wanted)
{
    return wrongUsage(u"--%1 takes %2."_s.arg(option, wanted));
}

QString messageLine(const Log& log, const Message& message)
{
    return Error{.file = log.name, .line = message.line, .cause = u"%1: %2"_s.arg(nameOf(message.level), message.text)}
        .text();
}

void printWarning(const Log& log, const Message& message)
{
    printRemark(messageLine(log, message));
}

OrExit<QStringList> parseArguments(QCommandLineParser& parser, const QStringList& arguments, const Usage& usage)
{
    const QCommandLineOption help({u"h"_s, u"help"_s}, u"Show this help."_s);
    const QCommandLineOption version(u"version"_s, u"Show the version."_s);
    parser.addOptions({help, version});
    const auto wrong = [&usage](const QString& cause) {
        return wrongUsage(u"%1\nUsage: asmheat %2\nMore with --help."_s.arg(cause, usage.synopsis));
    };
    if (!parser.parse(arguments))
        return wrong(parser.errorText());
    if (parser.isSet(help))
        return std::unexpected(printResult(helpText(parser, usage)));
    if (parser.isSet(version))
        return std::unexpected(printResult(u"asmheat %1\n"_s.arg(QCoreApplication::applicationVersion())));
    const QStringList positional = parser.positionalArguments();
    if (positional.isEmpty() && usage.needsLog)
        return wrong(u"Name a log, or - for standard input."_s);
    if (positional.size() > usage.mostArguments)
        return wrong(u"“%1” is one argument too many."_s.arg(positional[usage.mostArguments]));
    return positional;
}

OrExit<std::optional<double>> numberIn(const QCommandLineParser& parser, const QString& option, const QString& wanted,
                                       const QString& unit)
{
    if (!parser.isSet(option))
        return std::nullopt;
    bool isNumber = false;
    const double number = parser.value(option).remove(unit).toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number) || number < 0)
        return wrongValue(option, wanted);
    return number;
}

OrExit<std::optional<double>> secondsIn(const QCommandLineParser& parser, const QString& option)
{
    return numberIn(parser, option, u"a number of seconds, such as 2.5"_s);
}

ExitStatus printResult(const QJsonObject& json)
{
    return printResult(QString::fromUtf8(QJsonDocument(json).toJson()));
}

bool wantsColour()
{
    return isatty(fileno(stdout)) != 0 && qEnvironmentVariableIsEmpty("NO_COLOR") && qgetenv("TERM") != "dumb";
}

void printRemark(const QString& line)
{
    QFile stream;
    if (stream.open(stderr, QIODevice::WriteOnly))
        stream.write(line.toUtf8() + '\n');
}

} // namespace asmheat
