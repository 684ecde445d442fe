#include "app/commands/program.h"

#include "app/commands/commands.h"

#include <QApplication>

#include <array>
#include <span>

using namespace Qt::StringLiterals;

namespace asmheat {

namespace {

struct Subcommand
{
    std::string_view name;
    ExitStatus (*run)(const QStringList&);
    bool draws = false;
};

constexpr std::array subcommands{Subcommand{"check", runCheck},     Subcommand{"dump", runDump},
                                 Subcommand{"summary", runSummary}, Subcommand{"explain", runExplain},
                                 Subcommand{"diff", runDiff},       Subcommand{"export", runExport, true}};

/// Nothing of the desktop may show in an export, which is the same on any.
std::unique_ptr<QCoreApplication> offscreenApplication(int& argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* variable : {"QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"})
        qunsetenv(variable);
    QGuiApplication::setDesktopSettingsAware(false);
    return std::make_unique<QGuiApplication>(argc, argv);
}

/// Without a display, constructing a `QApplication` aborts the program.
bool hasDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* variable) { return !qEnvironmentVariableIsEmpty(variable); });
#else
    return true;
#endif
}

/// Nothing of the GUI runs while JMH measures, and Qt must not take JMH's arguments for its own.
ExitStatus recordAndOpen(std::span<char*> words)
{
    QStringList arguments = mapped(words, [](const char* word) { return QString::fromLocal8Bit(word); });
    arguments.removeAt(1);
    int count = 1;
    QStringList toOpen;
    auto application = std::make_unique<QCoreApplication>(count, words.data());
    const ExitStatus status = runRecord(arguments, hasDisplay(), toOpen);
    if (toOpen.isEmpty())
        return status;
    application.reset();
    application = std::make_unique<QApplication>(count, words.data());
    return std::max(status, runWindow(arguments.first(1) + toOpen));
}

ExitStatus runCommand(int argc, char** argv)
{
    const std::span<char*> words(argv, argc);
    const std::string_view first = words.size() > 1 ? words[1] : "";
    if (first == "record")
        return recordAndOpen(words);
    if (const auto* subcommand = std::ranges::find(subcommands, first, &Subcommand::name);
        subcommand != subcommands.end()) {
        const auto application =
            subcommand->draws ? offscreenApplication(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
        QStringList arguments = QCoreApplication::arguments();
        arguments.removeAt(1);
        return subcommand->run(arguments);
    }
    const bool needsWindow = first != "--help" && first != "-h" && first != "--version";
    const std::unique_ptr<QCoreApplication> application = needsWindow && hasDisplay()
                                                              ? std::make_unique<QApplication>(argc, argv)
                                                              : std::make_unique<QCoreApplication>(argc, argv);
    return runWindow(QCoreApplication::arguments());
}

} // namespace

int runProgram(int argc, char** argv)
{
    QCoreApplication::setApplicationName(u"asmheat"_s);
    QCoreApplication::setOrganizationName(u"asmheat"_s);
    QCoreApplication::setApplicationVersion(QStringLiteral(ASMHEAT_VERSION));
    return static_cast<int>(runCommand(argc, argv));
}

} // namespace asmheat
