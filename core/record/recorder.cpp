#include "core/record/recorder.h"

#include "core/record/commit_copy.h"
#include "core/record/host.h"
#include "core/record/jvm_flags.h"
#include "core/record/recording_file.h"
#include "core/record/runs.h"
#include "core/support/ranges.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <deque>
#include <set>

namespace asmheat {

namespace {

/// That of its source file, jar or main class, or else of the command itself.
QString nameOfProgram(const QStringList& command)
{
    static const QRegularExpression named(
        uR"(\A(?!-)(?:[^:]*/)?([\w.-]{1,60})\.(?:java|jar)\z|\A(?:[a-z]\w*[./])*([A-Z]\w{0,59})\z)"_s);
    for (const auto [previous, word] : command | std::views::pairwise) {
        if (const auto match = named.match(word); match.hasMatch() && !isClassPathOption(previous))
            return match.captured(1) + match.captured(2);
    }
    return QFileInfo(command.front()).fileName();
}

/// The last word of the pattern or, without one, the jar's name.
QString nameFor(const CheckedRecipe& checked)
{
    static const QRegularExpression word(uR"([\w-]{2,60}(?=[^\w-]*\z))"_s);
    if (checked.recipe.isProgram)
        return nameOfProgram(checked.recipe.command);
    const QString named = word.match(checked.arguments.pattern()).captured();
    return named.isEmpty() ? QFileInfo(checked.recipe.jar.isEmpty() ? u"run"_s : checked.recipe.jar).completeBaseName()
                           : named;
}

/// The copies of commits, into which they lead, stay in `copies`.
Result<std::vector<RunPlan>> plansFor(const std::vector<Recipe>& recipes, const QString& output,
                                      const RecordingObserver& observer, std::deque<QTemporaryDir>& copies)
{
    std::vector<RunPlan> plans;
    for (const Recipe& recipe : recipes) {
        const auto own = recipe.commit.isEmpty() ? recipe : checkOut(recipe, copies.emplace_back(), observer.isStopped);
        const auto checked =
            own.and_then([&](const Recipe& each) { return CheckedRecipe::of(each, observer.isStopped); });
        if (!checked)
            return std::unexpected(checked.error());
        const RunProgress::Step side{countOf(plans) + 1, countOf(recipes)};
        const auto progressed = [&observer, side](RunProgress progress) {
            progress.recording = side;
            observer.progressed(progress);
        };
        plans.push_back({*checked, recipe, {observer.isStopped, progressed, observer.hasTerminal}});
    }
    plans.front().path = output.isEmpty() ? nextRecordingPath(recipes.front().folder, nameFor(plans.front())) : output;
    if (plans.size() > 1)
        plans.back().path = pathOfOtherSide(plans.front().path);
    return checkWritable(plans.front().path)
        .and_then([&plans] { return checkWritable(plans.back().path); })
        .and_then(checkAsyncProfiler)
        .transform([&plans] { return plans; });
}

Recordings buildAndRun(const std::vector<RunPlan>& plans, const RecordingObserver& observer)
{
    constexpr int shownLines = 30;
    std::set<std::pair<QString, QString>> done;
    for (const Recipe& recipe : plans | std::views::transform(&RunPlan::recipe)) {
        if (recipe.build.isEmpty() || !done.emplace(recipe.folder, recipe.build).second)
            continue;
        observer.progressed({.stage = RunProgress::Stage::Building});
        const ChildResult built = runChild({u"/bin/sh"_s, u"-c"_s, recipe.build}, recipe.folder, observer.isStopped);
        const QString which = recipe.commit.isEmpty() ? QString() : u" of commit "_s + recipe.commit;
        if (built.status != 0)
            return {.failure =
                        Error{.cause = u"The build%1 failed, so nothing was recorded: %2"_s.arg(which, recipe.build)},
                    .details = tailOf(built.output, shownLines)};
    }
    if (!plans.front().recipe.isProgram)
        return recordBenchmarks(plans);
    Recordings all;
    for (const RunPlan& plan : plans) {
        if (!observer.isStopped())
            all.add(recordProgram(plan));
    }
    return all;
}

} // namespace

void Recordings::add(const Recordings& more)
{
    paths << more.paths;
    (notes << more.notes).removeDuplicates();
    if (more.failure && !failure) {
        failure = more.failure;
        details = more.details;
    }
}

Recordings record(const std::vector<Recipe>& recipes, const QString& output, const RecordingObserver& observer)
{
    observer.progressed({});
    std::deque<QTemporaryDir> copies;
    const auto plans = plansFor(recipes, output, observer, copies);
    Recordings made = plans ? buildAndRun(*plans, observer) : Recordings{.failure = plans.error()};
    if (observer.isStopped() && made.failure && !recipes.front().isProgram) {
        made.failure = {.cause = made.paths.isEmpty()
                                     ? u"It was stopped before any fork had ended, so nothing is kept."_s
                                     : u"It was stopped. The forks that had ended are kept."_s};
        made.details.clear();
    }
    return made;
}

QStringList commandLinesOf(const Recipe& recipe)
{
    QStringList command = recipe.command;
    if (recipe.isProgram) {
        for (const auto& [variable, value] :
             {std::pair(u"JAVA_HOME="_s, recipe.java), std::pair(u"JAVA_TOOL_OPTIONS="_s, recipe.addedJvmFlags)})
            command = value.isEmpty() ? command : QStringList{variable + value} + command;
    } else if (!recipe.jar.isEmpty()) {
        command =
            QStringList{findJava(recipe.java, recipe.folder).value_or(recipe.java), u"-jar"_s, recipe.jar} + command;
    } else if (!recipe.java.isEmpty()) {
        command << u"-jvm"_s << recipe.java;
    }
    if (!recipe.addedJvmFlags.isEmpty() && !recipe.isProgram)
        command << u"-jvmArgsAppend"_s << recipe.addedJvmFlags;
    if (!recipe.events.isEmpty())
        command = QStringList{u"perf"_s, u"record"_s, u"--event"_s, recipe.events} + command;
    QStringList lines{shellText({u"cd"_s, recipe.folder}),
                      recipe.commit.isEmpty() ? QString() : u"# in a copy of commit "_s + printable(recipe.commit),
                      printable(recipe.build), shellText(command)};
    lines.removeAll(QString());
    return lines;
}

} // namespace asmheat
