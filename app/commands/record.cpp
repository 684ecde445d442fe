#include "app/commands/commands.h"
#include "app/commands/gate.h"
#include "app/session/settings.h"
#include "core/record/commit_copy.h"
#include "core/record/host.h"
#include "core/record/interruption.h"
#include "core/record/jmh_commands.h"
#include "core/record/recorder.h"
#include "core/support/text.h"

#include <QDir>
#include <QSettings>

namespace asmheat {

namespace {

void addRecordOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {{u"o"_s, u"output"_s}, u"The file to write. Default: asmheat-runs/NAME-N.asmheat."_s, u"FILE"_s},
        {u"program"_s, u"COMMAND is any that starts a JVM, and no JMH. Ctrl+C ends it, and keeps the recording."_s},
        {u"duration"_s, u"End the program after this time."_s, u"SECONDS"_s},
        {u"java"_s, u"A JDK, or its java. Default: JAVA_HOME, then PATH."_s, u"PATH"_s},
        {u"build"_s, u"A shell command to run first."_s, u"COMMAND"_s},
        {u"events"_s, u"Further columns of heat, by perf. Default: cycles,instructions where they work."_s, u"LIST"_s},
        {u"vs-commit"_s, u"Build and record this commit too, and compare with it."_s, u"REV"_s},
        {u"vs-jar"_s, u"Record this jar too, and compare."_s, u"JAR"_s},
        {u"vs-java"_s, u"Record with this JDK too, and compare."_s, u"PATH"_s},
        {u"vs-jvm-args"_s, u"Record with these flags added too, and compare."_s, u"FLAGS"_s},
        {u"source"_s, u"A folder of sources. May be repeated. Default: the project around the jar."_s, u"DIR"_s},
        {u"no-sources"_s, u"Keep no sources in the recording."_s},
        {u"no-window"_s, u"Print the findings, and open no window."_s},
    });
    addGateOptions(parser);
    parser.setOptionsAfterPositionalArgumentsMode(QCommandLineParser::ParseAsPositionalArguments);
}

/// JMH has none of these options, so they may follow the jar too. Those of a command after `--` are its own.
QStringList withOwnOptionsFirst(const QStringList& arguments)
{
    const QStringList switches{u"--program"_s, u"--no-sources"_s, u"--no-window"_s, u"--markdown"_s, u"--help"_s};
    const QStringList valued =
        u"--output --duration --java --build --events --vs-jar --vs-java --vs-jvm-args --vs-commit --fail-if-slower --source"_s
            .split(u' ');
    QStringList own{arguments.front()};
    QStringList rest;
    for (qsizetype index = 1; index < arguments.size(); ++index) {
        const QString& word = arguments[index];
        if (word == "--"_L1)
            return own + rest + arguments.sliced(index + (rest.isEmpty() ? 0 : 1));
        // A program's options are its own, even without --.
        if (!word.startsWith(u'-') && rest.isEmpty() && own.contains("--program"_L1))
            return own + QStringList{u"--"_s} + arguments.sliced(index);
        if (valued.contains(word) || (word == "-o"_L1 && rest.isEmpty()))
            own << arguments.mid(index++, 2);
        else
            (switches.contains(word) || valued.contains(word.section(u'=', 0, 0)) ? own : rest) << word;
    }
    return own + rest;
}

/// Absent for a program that runs until it ends, and for benchmarks.
OrExit<std::optional<double>> durationIn(const QCommandLineParser& parser, bool isCommand)
{
    if (!parser.isSet(u"program"_s))
        return parser.isSet(u"duration"_s) ? wrongUsage(u"--duration is for --program."_s)
                                           : OrExit<std::optional<double>>();
    if (!isCommand)
        return wrongUsage(u"Name the program after --, as in: asmheat record --program -- java -jar app.jar"_s);
    for (const QString& option : {u"events"_s, u"fail-if-slower"_s}) {
        if (parser.isSet(option))
            return wrongUsage(u"--%1 is for benchmarks, and does not go with --program."_s.arg(option));
    }
    return secondsIn(parser, u"duration"_s);
}

/// `first`, and the side that the --vs options make of it.
OrExit<std::vector<Recipe>> sidesOf(const Recipe& first, const QCommandLineParser& parser)
{
    std::vector recipes{first};
    for (const auto& [option, member] : {std::pair(u"vs-jar"_s, &Recipe::jar), std::pair(u"vs-java"_s, &Recipe::java),
                                         std::pair(u"vs-jvm-args"_s, &Recipe::addedJvmFlags)}) {
        if (parser.isSet(option)) {
            recipes.resize(2, first);
            recipes.back().*member =
                member == &Recipe::addedJvmFlags ? parser.values(option).join(u' ') : parser.value(option);
        }
    }
    if (parser.isSet(u"vs-commit"_s)) {
        if (!parser.isSet(u"build"_s) && first.build.isEmpty() && !first.jar.isEmpty())
            return wrongUsage(u"--vs-commit needs --build, to make that commit's jar."_s);
        const auto commit = findCommit(parser.value(u"vs-commit"_s), first.folder);
        if (!commit)
            return std::unexpected(printError(commit.error()));
        recipes.resize(2, first);
        recipes.back().commit = *commit;
    }
    if (recipes.size() == 1 && (parser.isSet(u"fail-if-slower"_s) || parser.isSet(u"markdown"_s)))
        return wrongUsage(u"--fail-if-slower and --markdown need a second side, such as --vs-commit main."_s);
    // It must win over -jvm and @Fork(jvm = …) too.
    if (parser.isSet(u"vs-java"_s)) {
        const auto java = findJava(recipes.back().java, first.folder);
        if (!java)
            return std::unexpected(printError(java.error()));
        recipes.back() = withJmhOption(recipes.back(), {u"-jvm"_s, *java});
    }
    return recipes;
}

OrExit<std::vector<Recipe>> recipesIn(const QCommandLineParser& parser, const QStringList& words, bool isCommand)
{
    const auto duration = durationIn(parser, isCommand && !words.isEmpty());
    if (!duration)
        return std::unexpected(duration.error());
    if (words.isEmpty())
        return wrongUsage(u"Name the jar of the benchmarks, or a command after --.\nMore with --help."_s);
    if (isCommand && parser.isSet(u"vs-jar"_s))
        return wrongUsage(u"--vs-jar needs a jar to stand against, not a command."_s);
    const bool needsBuild = parser.isSet(u"vs-commit"_s) && !parser.isSet(u"build"_s);
    const Recipe first{.folder = QDir::currentPath(),
                       .build = needsBuild ? usualBuildIn(QDir::current()) : parser.value(u"build"_s),
                       .jar = isCommand ? QString() : words.front(),
                       .command = isCommand ? words : words.sliced(1),
                       .java = parser.value(u"java"_s),
                       .events = parser.value(u"events"_s),
                       .sourceFolders = parser.values(u"source"_s),
                       .keepsSources = !parser.isSet(u"no-sources"_s),
                       .isProgram = parser.isSet(u"program"_s),
                       .duration = *duration};
    return sidesOf(first, parser);
}

/// It prints a line for each stage, iteration and result.
Recordings recordUntilInterrupted(const std::vector<Recipe>& recipes, const QString& output)
{
    const Interruption interruption;
    std::map<int, RunProgress> lastOfSide;
    const auto print = [&lastOfSide](const RunProgress& progress) {
        const RunProgress last = std::exchange(lastOfSide[progress.recording.number], progress);
        std::ranges::for_each(progress.finished.mid(last.finished.size()), printRemark);
        if (progress.stage != last.stage || (progress.iteration != last.iteration && progress.iteration.number > 0))
            printRemark(describeProgress(progress));
    };
    return record(recipes, output, {.isStopped = Interruption::hasCome, .progressed = print, .hasTerminal = true});
}

/// `command` is the program's name and the paths.
ExitStatus printRecordings(const QCommandLineParser& parser, QStringList command)
{
    if (command.size() == 2)
        return runRankedExplain(command);
    command << (parser.isSet(u"markdown"_s) ? u"--markdown"_s : u"--overview"_s);
    if (parser.isSet(u"fail-if-slower"_s))
        command << u"--fail-if-slower"_s << parser.value(u"fail-if-slower"_s);
    return runDiff(command);
}

} // namespace

ExitStatus runRecord(const QStringList& given, bool hasDisplay, QStringList& toOpen)
{
    QCommandLineParser parser;
    addRecordOptions(parser);
    const QStringList arguments = withOwnOptionsFirst(given);
    const auto words = parseArguments(
        parser, arguments,
        {.synopsis =
             u"record [OPTIONS] JAR [JMH ARGUMENTS]\n       asmheat record [OPTIONS] -- COMMAND...\n       asmheat record --program [OPTIONS] -- COMMAND..."_s,
         .description =
             u"Runs JMH or a program with async-profiler, keeps the samples, the code and the sources in one file, and opens that.\nWithout --program, a COMMAND must take JMH's arguments at its end."_s,
         .needsLog = false});
    const auto recipes = words.and_then([&](const QStringList& rest) {
        return recipesIn(parser, rest, arguments.value(arguments.size() - rest.size() - 1) == "--"_L1);
    });
    const auto allowed = recipes.and_then([&parser](const std::vector<Recipe>&) { return allowedSlowdownIn(parser); });
    if (!allowed)
        return allowed.error();

    const Recordings made = recordUntilInterrupted(*recipes, parser.value(u"output"_s));
    QStringList paths;
    for (const QString& path : made.paths) {
        const QString relative = QDir::current().relativeFilePath(path);
        paths << (relative.startsWith(u'.') || relative.startsWith(u'-') ? QDir::current().absoluteFilePath(path)
                                                                         : relative);
        printRemark(u"Recorded "_s + printable(paths.last()));
    }
    QSettings store;
    for (const Recipe& recipe : *recipes | std::views::take(paths.size()))
        Settings(store).trust(recipe);
    for (const QString& note : made.notes)
        printRemark(u"asmheat: note: "_s + printable(note));
    if (!made.details.isEmpty())
        printRemark(made.details);
    const ExitStatus status = made.failure ? printError(*made.failure) : ExitStatus::Success;
    if (paths.isEmpty() || (Interruption::hasCome() && !recipes->front().isProgram))
        return status;
    // What came before is the left side.
    if (parser.isSet(u"vs-commit"_s))
        std::ranges::reverse(paths);
    if (hasDisplay && !parser.isSet(u"no-window"_s) && !*allowed && !parser.isSet(u"markdown"_s)) {
        toOpen = paths;
        return status;
    }
    const ExitStatus printed = printRecordings(parser, QStringList{given.front()} + paths);
    return status == ExitStatus::Success ? printed : status;
}

} // namespace asmheat
