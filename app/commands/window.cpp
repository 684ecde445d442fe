#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "app/session/session.h"
#include "app/window/desktop_style.h"
#include "app/window/main_window.h"
#include "core/read/text/source.h"
#include "core/support/text.h"

#include <QApplication>
#include <QFileInfo>
#include <QFontDatabase>
#include <QSettings>
#include <QThreadPool>

namespace asmheat {

namespace {

Usage windowUsage()
{
    return {
        .synopsis = u"[LOG [LOG2]]\n       asmheat COMMAND [OPTIONS] LOG..."_s,
        .description =
            u"Shows where the time of a JMH benchmark or a Java program goes, and why. Two logs open compared.\n"
            "A LOG is a recording, a JFR file, the output of JMH's -prof perfasm or -rf json, or - for standard "
            "input.\n\n"
            "Commands, which need no display and each have a --help:\n"
            "  record   run a jar of benchmarks or any Java program, and keep all its heat in one file\n"
            "  check    read logs, check them against their own totals, list the problems\n"
            "  dump     print the model as JSON\n"
            "  explain  say why a benchmark is slow, and where the time goes in its Java\n"
            "  summary  print scores, shapes, and the hottest regions and loops\n"
            "  diff     say what changed between two logs, forks or benchmarks\n"
            "  export   write code, a comparison or a whole log as PNG, SVG, HTML, text or Markdown\n\n"
            "Exit status: 0 read, 1 could not read or write, 2 wrong usage, 3 slower than --fail-if-slower allows."_s,
        .needsLog = false};
}

ExitStatus showWindow(const QStringList& paths, const LoadOptions& options, bool namesSyntax)
{
    // The slow parts come first, and go on while the window is built.
    QThreadPool::globalInstance()->start([] { QFontDatabase::families(); });
    QSettings store;
    Preferences preferences = Settings(store).preferences();
    preferences.decoding.machine = options.decoding.machine;
    if (namesSyntax)
        preferences.decoding.usesIntelSyntax = options.decoding.usesIntelSyntax;
    preferences.showsSource = preferences.showsSource || !options.sourcePlaces.isEmpty();
    preferences.sourcePlaces = options.sourcePlaces + preferences.sourcePlaces;
    preferences.sourcePlaces.removeDuplicates();
    Session session;
    session.setReading(preferences.decoding, preferences.sourcePlaces);
    session.open(paths, Intent::Show, options.savedFiles, options.slice);

    setUpApplication();
    MainWindow window(store, session);
    ExitStatus status = ExitStatus::Success;
    QObject::connect(&session, &Session::failed, &window, [&](const Error& error, const QString& path) {
        if (paths.contains(path))
            status = printError(error);
    });
    window.options().setPreferences(preferences);
    window.showWhenLoaded();
    QApplication::exec();
    return status;
}

} // namespace

ExitStatus runWindow(const QStringList& arguments)
{
    QCommandLineParser parser;
    const QCommandLineOption example(u"example"_s, u"Open the built-in example."_s);
    parser.addOption(example);
    addLoadOptions(parser);
    const auto paths = parseArguments(parser, arguments, windowUsage());
    const auto options = paths.and_then([&parser](const QStringList&) { return loadOptionsIn(parser); });
    if (!options)
        return options.error();
    if (!qobject_cast<QApplication*>(QCoreApplication::instance())) {
        if (const QString first = paths->value(0);
            !first.isEmpty() && first != standardInput && !QFileInfo::exists(first))
            return printError({.cause = u"“%1” is neither a command nor a file."_s.arg(printable(first)),
                               .remedy = u"--help lists the commands."_s});
        return printError(
            {.cause = u"There is no display to open a window on."_s,
             .remedy = u"Set DISPLAY or WAYLAND_DISPLAY, or use one of the commands that --help lists."_s});
    }

    // A read of standard input can block for good, and must neither starve other work nor keep the program alive.
    QThreadPool& pool = *QThreadPool::globalInstance();
    pool.setMaxThreadCount(pool.maxThreadCount() + 1);
    const ExitStatus status = showWindow(parser.isSet(example) ? QStringList{examplePath()} + *paths : *paths, *options,
                                         parser.isSet(u"syntax"_s));
    if (!pool.waitForDone(std::chrono::seconds(1)))
        std::_Exit(static_cast<int>(status));
    return status;
}

} // namespace asmheat
