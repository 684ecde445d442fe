#include "core/record/jmh_commands.h"

#include "core/record/host.h"
#include "core/record/perf.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <QStandardPaths>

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

JmhArguments argumentsOf(const Recipe& recipe)
{
    return {recipe.command, recipe.jar.isEmpty() ? firstJmhWord(recipe.command) : 0};
}

Result<void> findJavas(CheckedRecipe& checked, const StopCheck& isStopped)
{
    const Recipe& recipe = checked.recipe;
    QStringList& launcher = checked.arguments.launcher;
    const auto working = [&](const QString& jdk, QString& found) {
        return findJava(jdk, recipe.folder).and_then([&](const QString& java) {
            return checkJava(found = java, isStopped);
        });
    };
    const bool startsJava = !recipe.jar.isEmpty() || QFileInfo(launcher.front()).fileName() == "java"_L1;
    QString forkJdk = checked.arguments.lastValueOf(u"jvm");
    if (!forkJdk.isEmpty() && !forkJdk.contains(u'/'))
        forkJdk = QStandardPaths::findExecutable(forkJdk).isEmpty() ? forkJdk : QStandardPaths::findExecutable(forkJdk);
    forkJdk = forkJdk.isEmpty() && !startsJava ? recipe.java : forkJdk;
    if (const auto found = forkJdk.isEmpty() ? Result<void>() : working(forkJdk, checked.forkJava);
        !found || !startsJava)
        return found;

    QString jdk = recipe.java;
    if (jdk.isEmpty() && recipe.jar.isEmpty())
        jdk = launcher.front().contains(u'/') ? launcher.front() : QStandardPaths::findExecutable(u"java"_s);
    return working(jdk, checked.hostJava).transform([&] {
        launcher = QStringList{checked.hostJava} +
                   (recipe.jar.isEmpty() ? launcher.sliced(1) : QStringList{u"-jar"_s, recipe.jar});
    });
}

} // namespace

Result<CheckedRecipe> CheckedRecipe::of(const Recipe& recipe, const StopCheck& isStopped)
{
    if (!QFileInfo(recipe.folder).isDir())
        return failureIn(recipe.folder, u"The folder to record in is not there."_s);
    if ((recipe.jar.isEmpty() || recipe.isProgram) && recipe.command.isEmpty())
        return failure(u"There is neither a jar nor a command to record."_s);
    if (recipe.isProgram)
        return CheckedRecipe{.recipe = recipe, .arguments = {{}, 0}};
    if (recipe.addedJvmFlags.contains("-XX:CompileCommandFile"_L1))
        return failure(u"An added -XX:CompileCommandFile would replace JMH's own commands to the JIT."_s,
                       u"Give each command as -XX:CompileCommand=…"_s);

    CheckedRecipe checked{.recipe = recipe, .arguments = argumentsOf(recipe)};
    QString events = recipe.events;
    QStringList options;
    for (const auto all = checked.arguments.takePerfasm(); const QString& option : all) {
        if (option.startsWith("events="_L1))
            events = option.section(u'=', 1);
        else
            options << option;
    }
    if (!options.isEmpty())
        checked.notes << u"asmheat takes only the events of -prof perfasm, so these have no effect: %1."_s.arg(
            options.join(u", "_s));
    return checked.arguments.checkRecordable()
        .and_then([&] { return findJavas(checked, isStopped); })
        .and_then([&] { return eventsForPerf(events, isStopped); })
        .transform([&checked](const QString& chosen) {
            checked.events = chosen;
            return checked;
        });
}

Recipe withJmhOption(Recipe recipe, const QStringList& option)
{
    if (option.size() == 2 && !recipe.isProgram) {
        JmhArguments arguments = argumentsOf(recipe);
        arguments.set(option.front().sliced(1), option.back());
        recipe.command = arguments.words();
    }
    return recipe;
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
    if (output.contains("ClassNotFoundException: async") || output.contains("Cannot find profiler: async"))
        return {.file = jar,
                .cause = u"Its JMH is too old to start async-profiler."_s,
                .remedy = u"Build it with JMH 1.26 or later."_s};
    if (output.contains("no main manifest attribute"))
        return {.file = jar,
                .cause = u"The jar does not start JMH."_s,
                .remedy = u"Name the jar that holds JMH too, such as target/benchmarks.jar."_s};
    if (output.contains("UnsupportedClassVersionError"))
        return {.file = jar, .cause = u"It was built for a later JDK."_s, .remedy = u"Name that JDK with --java."_s};
    return {.cause = u"JMH ran no benchmark."_s};
}

} // namespace asmheat
