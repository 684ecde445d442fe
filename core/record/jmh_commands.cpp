#include "core/record/jmh_commands.h"

#include "core/record/benchmark_list.h"
#include "core/record/host.h"
#include "core/support/text.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

#include <map>

namespace asmheat {

namespace {

/// The launcher's own options end with its jar or main class. Another program's `-f` or `-o` is not JMH's.
qsizetype firstJmhWord(const QStringList& command)
{
    const auto isLast = [](const QString& word) {
        return word.endsWith(".jar"_L1) || word == "org.openjdk.jmh.Main"_L1;
    };
    const auto last = std::ranges::find_last_if(command, isLast);
    if (!last.empty())
        return last.begin() - command.begin() + 1;
    return std::ranges::find_if(command | std::views::drop(1),
                                [](const QString& word) { return !word.startsWith(u'-'); }) -
           command.begin();
}

} // namespace

Result<CheckedRecipe> CheckedRecipe::of(const Recipe& recipe, const StopCheck& isStopped)
{
    const bool isCommand = recipe.jar.isEmpty();
    if (!QFileInfo(recipe.folder).isDir())
        return std::unexpected(Error{.file = recipe.folder, .cause = u"The folder to record in is not there."_s});
    if (isCommand && recipe.command.isEmpty())
        return std::unexpected(Error{.cause = u"There is neither a jar nor a command to record."_s});
    const auto arguments = JmhArguments::parse(recipe.command, isCommand ? firstJmhWord(recipe.command) : 0);
    if (!arguments)
        return std::unexpected(arguments.error());
    CheckedRecipe checked{recipe, *arguments};
    const bool startsJava = isCommand && QFileInfo(recipe.command.front()).fileName() == "java"_L1;
    if (isCommand && !startsJava && recipe.java.isEmpty())
        return checked;

    QString jdk = recipe.java;
    if (startsJava && jdk.isEmpty())
        jdk =
            recipe.command.front().contains(u'/') ? recipe.command.front() : QStandardPaths::findExecutable(u"java"_s);
    return findJava(jdk, recipe.folder).and_then([&](const QString& java) {
        if (startsJava)
            checked.arguments.rest.front() = java;
        else
            checked.java = java;
        return checkJava(java, isStopped).transform([&checked] { return checked; });
    });
}

QString CheckedRecipe::jarPath() const
{
    const QDir folder(recipe.folder);
    if (!recipe.jar.isEmpty())
        return folder.absoluteFilePath(recipe.jar);
    for (const auto all = recipe.command.join(u':').split(u':'); const QString& word : all) {
        if (word.endsWith(".jar"_L1) && benchmarksInJar(folder.absoluteFilePath(word)))
            return folder.absoluteFilePath(word);
    }
    return {};
}

Result<std::vector<QStringList>> CheckedRecipe::commands(const StopCheck& isStopped) const
{
    QStringList start = arguments.rest;
    if (!recipe.jar.isEmpty())
        start = QStringList{java, u"-jar"_s, recipe.jar} + start;
    else if (!java.isEmpty())
        start << u"-jvm"_s << java;
    const QString jar = jarPath();
    const auto listed = jar.isEmpty() ? std::vector<ListedBenchmark>() : benchmarksInJar(jar);
    if (!listed)
        return std::unexpected(listed.error());

    const QStringList added = QProcess::splitCommand(recipe.addedJvmFlags);
    if (arguments.appendedFlags)
        return std::vector{start + appendingFlags(*arguments.appendedFlags + added)};
    if (added.isEmpty())
        return std::vector{start};
    if (listed->empty())
        return std::unexpected(Error{
            .cause =
                u"The command names no jar of JMH's, so the flags of its @Fork annotations are unknown, and added flags would replace them."_s,
            .remedy =
                u"End the command with -jvmArgsAppend and those flags, or with -jvmArgsAppend '' if there are none."_s});

    const ChildResult listing = runChild(start + QStringList{u"-l"_s}, recipe.folder, isStopped);
    const QStringList chosen = QString::fromUtf8(listing.output).split(u'\n');
    std::map<QStringList, QStringList> namesByFlags;
    for (const ListedBenchmark& benchmark : *listed) {
        if (chosen.contains(benchmark.name))
            namesByFlags[benchmark.appendedFlags] << benchmark.name;
    }
    std::vector<QStringList> commands;
    for (const QStringList& flags : namesByFlags | std::views::keys) {
        commands.push_back(start + appendingFlags(flags + added));
        for (const auto& [otherFlags, names] : namesByFlags) {
            if (otherFlags != flags)
                commands.back() << u"-e"_s << patternFor(names);
        }
    }
    // With nothing chosen, JMH itself says what is wrong.
    return commands.empty() ? std::vector{start} : commands;
}

Error whyJmhRanNothing(const QByteArray& output, const QString& jar)
{
    if (output.contains("No matching benchmarks"))
        return {.cause = u"The pattern fits no benchmark."_s,
                .remedy =
                    u"List them: "_s + shellText({u"java"_s, u"-jar"_s, jar.isEmpty() ? u"JAR"_s : jar, u"-l"_s})};
    if (output.contains("Another JMH instance might be running"))
        return {.cause = u"Another JMH holds the lock, and two at once would disturb each other."_s,
                .remedy = u"Wait for it to end, or find it: pgrep -af org.openjdk.jmh"_s};
    if (output.contains("Unsupported event"))
        return {.cause = u"This machine cannot count those events."_s, .remedy = u"Record with --events cpu-clock."_s};
    if (output.contains("no main manifest attribute"))
        return {.file = jar,
                .cause = u"The jar does not start JMH."_s,
                .remedy = u"Name the jar that holds JMH too, such as target/benchmarks.jar."_s};
    if (output.contains("UnsupportedClassVersionError"))
        return {.file = jar, .cause = u"It was built for a later JDK."_s, .remedy = u"Name that JDK with --java."_s};
    return {.cause = u"JMH ran no benchmark."_s};
}

} // namespace asmheat
