#include "core/read/jmh/results_json.h"

#include "core/read/jmh/fork_assignment.h"
#include "core/read/jmh/run_lines.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace asmheat {
namespace {

/// JMH writes `"NaN"` for the error of too few iterations.
std::optional<double> numberIn(const QJsonValue& value)
{
    return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

QString textIn(const QJsonValue& value)
{
    return printable(value.toVariant().toString().left(longestText));
}

/// In sample mode, an iteration is a list of times, each with how often it came.
std::optional<double> meanOfIteration(const QJsonValue& iteration)
{
    double sum = 0;
    double count = 0;
    for (const auto all = iteration.toArray(); const auto& bucket : all) {
        sum += bucket[0].toDouble() * bucket[1].toDouble();
        count += bucket[1].toDouble();
    }
    return count > 0 ? sum / count : numberIn(iteration);
}

std::vector<Fork> forksInMetric(const QJsonValue& metric, int line)
{
    std::vector<Fork> forks;
    for (const auto all = metric[metric["rawData"_L1].isArray() ? "rawData"_L1 : "rawDataHistogram"_L1].toArray();
         const auto& iterations : all) {
        Fork& fork = forks.emplace_back(Fork{.number = countOf(forks) + 1, .line = line});
        for (const auto each = iterations.toArray(); const auto& iteration : each) {
            if (const auto value = meanOfIteration(iteration))
                fork.iterations.push_back({value});
        }
        fork.score = meanOf(fork.iterations);
    }
    return forks;
}

Setup setupInResult(const QJsonValue& result)
{
    QStringList version{textIn(result["jdkVersion"_L1]), textIn(result["vmName"_L1]), textIn(result["vmVersion"_L1])};
    version.removeAll(QString());
    return {.jmhVersion = textIn(result["jmhVersion"_L1]),
            .vmVersion = version.isEmpty() ? QString() : u"JDK "_s + version.join(u", "_s),
            .vmInvoker = textIn(result["jvm"_L1]),
            .vmOptions = printable(result["jvmArgs"_L1].toVariant().toStringList().join(u' ')),
            .mode = modeNamed(result["mode"_L1].toString().toStdString()),
            .threads = result["threads"_L1].isDouble() ? std::optional(result["threads"_L1].toInt()) : std::nullopt};
}

Benchmark benchmarkInResult(const QJsonValue& result, int line)
{
    const auto scoreIn = [](const QJsonValue& metric) {
        return Score{numberIn(metric["score"_L1]), numberIn(metric["scoreError"_L1])};
    };
    const QJsonValue primary = result["primaryMetric"_L1];
    Benchmark benchmark{.name = textIn(result["benchmark"_L1]),
                        .line = line,
                        .setup = setupInResult(result),
                        .unit = textIn(primary["scoreUnit"_L1]),
                        .score = scoreIn(primary),
                        .forks = forksInMetric(primary, line)};
    const QJsonObject parameters = result["params"_L1].toObject();
    for (auto each = parameters.begin(); each != parameters.end(); ++each)
        benchmark.parameters.push_back({printable(each.key()), textIn(each.value())});
    const QJsonObject metrics = result["secondaryMetrics"_L1].toObject();
    for (auto each = metrics.begin(); each != metrics.end(); ++each) {
        const QJsonValue metric = each.value();
        // Before JMH 1.37, a profiler's results began with a dot. Those that are text have no score.
        if (const Score score = scoreIn(metric); score.value)
            benchmark.secondaryResults.push_back(
                {printable(each.key()).remove(u'·'), score, textIn(metric["scoreUnit"_L1])});
    }
    return benchmark;
}

} // namespace

bool looksLikeJmhResults(std::string_view text)
{
    constexpr std::size_t start = 4096;
    const QByteArray first = QByteArray(QByteArrayView(text.substr(0, start))).simplified().replace(' ', "");
    return first == "[]" || (first.startsWith("[{\"") && first.contains("\"benchmark\":"));
}

Result<std::shared_ptr<Log>> openJmhResults(Input input)
{
    auto log = std::make_shared<Log>(input.name, std::move(input.text.bytes));
    const QByteArrayView text(log->text);
    QJsonParseError problem;
    const QJsonArray results = QJsonDocument::fromJson(log->text, &problem).array();
    if (problem.error != QJsonParseError::NoError)
        return std::unexpected(
            Error{.line = static_cast<int>(text.left(problem.offset).count('\n')) + 1,
                  .cause = u"It begins like JMH's JSON, but is cut short or damaged: %1."_s.arg(problem.errorString()),
                  .remedy = u"Open the file that -rf json wrote, as it is."_s});
    if (results.isEmpty())
        return failure(u"It is an empty list of results, which JMH writes when no benchmark ends well."_s);
    qsizetype offset = 0;
    log->isJson = true;
    int line = 1;
    for (const auto& result : results) {
        const qsizetype next = std::max(offset, text.indexOf("\"benchmark\"", offset + 1));
        line += static_cast<int>(text.sliced(offset, next - offset).count('\n'));
        offset = next;
        if (const Benchmark& benchmark = log->benchmarks.emplace_back(benchmarkInResult(result, line));
            benchmark.name.isEmpty() || !result["primaryMetric"_L1].isObject())
            return std::unexpected(
                Error{.line = line,
                      .cause = u"This result lacks its benchmark or its primaryMetric, so JMH did not write it."_s});
    }
    return log;
}

} // namespace asmheat
