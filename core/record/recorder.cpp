#include "core/record/recorder.h"

#include "core/record/commit_copy.h"
#include "core/record/host.h"
#include "core/record/jmh_run.h"
#include "core/record/jvm_flags.h"
#include "core/record/program_run.h"
#include "core/record/recording_file.h"
#include "core/support/ranges.h"
#include "core/support/text.h"

#include <QDir>
#include <QRegularExpression>

#include <deque>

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

class Recorder
{
public:
    explicit Recorder(const RecordingObserver& observer)
        : m_observer(observer)
    {
    }

    Recordings run(const std::vector<Recipe>& recipes, const QString& output) &&
    {
        const auto done = check(recipes, output).and_then([this] { return build(); }).and_then([this] {
            return m_recipes.front().recipe.isProgram ? runPrograms() : measure();
        });
        if (!done)
            m_result.failure = done.error();
        if (m_observer.isStopped() && m_result.failure && !recipes.front().isProgram) {
            m_result.failure = {.cause = m_result.paths.isEmpty()
                                             ? u"It was stopped before any fork had ended, so nothing is kept."_s
                                             : u"It was stopped. The forks that had ended are kept."_s};
            m_result.details.clear();
        }
        return std::move(m_result);
    }

private:
    Result<void> check(const std::vector<Recipe>& recipes, const QString& output)
    {
        m_observer.progressed({});
        for (const Recipe& recipe : recipes) {
            auto checked =
                (recipe.commit.isEmpty() ? recipe : m_copies.emplace_back().checkOut(recipe, m_observer.isStopped))
                    .and_then([this](const Recipe& own) { return CheckedRecipe::of(own, m_observer.isStopped); });
            if (!checked)
                return std::unexpected(checked.error());
            checked->stored = recipe;
            m_recipes.push_back(*checked);
        }
        m_paths << (output.isEmpty() ? nextRecordingPath(recipes.front().folder, nameFor(m_recipes.front())) : output);
        if (recipes.size() > 1)
            m_paths << pathOfOtherSide(m_paths.front());
        return checkWritable(m_paths.front())
            .and_then([this] { return checkWritable(m_paths.back()); })
            .and_then(findAsyncProfiler)
            .transform([this](const QString& library) { m_asyncProfiler = library; });
    }

    Result<void> build()
    {
        constexpr int shownLines = 30;
        std::set<std::pair<QString, QString>> done;
        for (const Recipe& recipe : m_recipes | std::views::transform(&CheckedRecipe::recipe)) {
            if (recipe.build.isEmpty() || !done.emplace(recipe.folder, recipe.build).second)
                continue;
            m_observer.progressed({.stage = RunProgress::Stage::Building});
            const ChildResult built =
                runChild({u"/bin/sh"_s, u"-c"_s, recipe.build}, recipe.folder, m_observer.isStopped);
            if (built.status == 0)
                continue;
            m_result.details = tailOf(built.output, shownLines);
            return std::unexpected(
                Error{.cause = u"The build%1 failed, so nothing was recorded: %2"_s.arg(
                          recipe.commit.isEmpty() ? QString() : u" of commit "_s + recipe.commit, recipe.build)});
        }
        return {};
    }

    Result<void> measure()
    {
        for (const Recipe& recipe : m_recipes | std::views::transform(&CheckedRecipe::recipe)) {
            if (const auto listed = recipe.jar.isEmpty()
                                        ? std::vector<ListedBenchmark>()
                                        : benchmarksInJar(QDir(recipe.folder).absoluteFilePath(recipe.jar));
                !listed)
                return std::unexpected(listed.error());
        }
        // No fork runs before both sides are known to be able to.
        std::deque<JmhRun> runs;
        for (const int index : indicesOf(m_recipes)) {
            runs.emplace_back(m_recipes[index], m_paths[index], index > 0, observerOf(index)).start(m_asyncProfiler);
            if (!runs.back().hasWaitingFork()) {
                m_result = runs.back().finish();
                return {};
            }
        }
        while (std::ranges::any_of(runs, &JmhRun::hasWaitingFork)) {
            for (JmhRun& run : runs | std::views::filter(&JmhRun::hasWaitingFork))
                run.runFork();
        }
        for (JmhRun& run : runs)
            add(run.finish());
        return {};
    }

    Result<void> runPrograms()
    {
        for (const int index : indicesOf(m_recipes)) {
            if (!m_observer.isStopped())
                add(recordProgram(m_recipes[index], m_paths[index], m_asyncProfiler, observerOf(index)));
        }
        return {};
    }

    RecordingObserver observerOf(int index) const
    {
        RecordingObserver observer = m_observer;
        observer.progressed = [this, index](RunProgress progress) {
            progress.recording = {index + 1, countOf(m_recipes)};
            m_observer.progressed(progress);
        };
        return observer;
    }

    void add(const Recordings& made)
    {
        m_result.paths << made.paths;
        m_result.notes << made.notes;
        m_result.notes.removeDuplicates();
        if (made.failure && !m_result.failure) {
            m_result.failure = made.failure;
            m_result.details = made.details;
        }
    }

    const RecordingObserver& m_observer;
    std::deque<CommitCopy> m_copies;
    std::vector<CheckedRecipe> m_recipes;
    QStringList m_paths;
    QString m_asyncProfiler;
    Recordings m_result;
};

} // namespace

Recordings record(const std::vector<Recipe>& recipes, const QString& output, const RecordingObserver& observer)
{
    return Recorder(observer).run(recipes, output);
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
