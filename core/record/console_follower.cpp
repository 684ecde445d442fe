#include "core/record/console_follower.h"

#include "core/read/jmh/lines.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

/// From `5 iterations, 200 ms each`.
std::chrono::milliseconds lengthOfIteration(const QString& plan)
{
    static const QRegularExpression length(uR"((\d+) (ms|s|min) each)"_s);
    const auto match = length.match(plan);
    const std::int64_t count = match.captured(1).toInt();
    if (match.captured(2) == "min"_L1)
        return std::chrono::minutes(count);
    return match.captured(2) == "s"_L1 ? std::chrono::seconds(count) : std::chrono::milliseconds(count);
}

} // namespace

void ConsoleFollower::read(std::string_view line)
{
    m_hasIterated = m_hasIterated || line.contains("Iteration ");
    if (line.starts_with("# Processing profiler results") && !m_hasForkFailed)
        m_lastWholeFork = m_forksBegun;
    if (line.starts_with("# "))
        readHeader(toText(line));
    if (m_awaitsResult || line.starts_with("Result \"") || line.contains("Iteration "))
        readScore(toText(line));
    if (m_isInFailure || saysForkFailed(line))
        readFailure(toText(line));
}

void ConsoleFollower::readHeader(const QString& line)
{
    static const QRegularExpression fork(uR"(^# (Warmup )?Fork: (\d+) of (\d+))"_s);
    static const QRegularExpression estimate(
        uR"(^# Run progress: (\d+)[.,]\d+% complete, ETA (?:(\d+) days, )?(\d+):(\d+):(\d+))"_s);
    const QString value = line.section(u": "_s, 1);
    m_isInFailure = false;
    if (line.startsWith("# Benchmark: "_L1)) {
        ++m_benchmarks;
        m_name = value;
        m_progress.benchmark = value.section(u'.', -2);
        m_progress.score.clear();
        m_progress.fork = m_progress.iteration = {};
    } else if (line.startsWith("# Parameters: "_L1)) {
        m_progress.benchmark +=
            u' ' + value.mid(1, value.size() - 2).replace(u" = "_s, u"="_s).replace(u", "_s, u" "_s);
    } else if (line.startsWith("# Warmup: "_L1) || line.startsWith("# Measurement: "_L1)) {
        (line.startsWith("# Warmup"_L1) ? m_warmups : m_measurements) =
            Iterations{value.section(u' ', 0, 0).toInt(), lengthOfIteration(value)};
    } else if (const auto number = fork.match(line); number.hasMatch()) {
        m_progress.fork = {number.captured(2).toInt(), number.captured(3).toInt(), number.hasCaptured(1)};
        m_progress.iteration = {};
        ++m_forksBegun;
        m_hasIterated = m_hasForkFailed = false;
    } else if (const auto time = estimate.match(line); time.hasMatch()) {
        using namespace std::chrono;
        const auto part = [&time](int index) { return time.captured(index).toInt(); };
        m_progress.done = part(1) / 100.0;
        m_left = days(part(2)) + hours(part(3)) + minutes(part(4)) + seconds(part(5));
        advanceBy({});
    }
    m_lacksFork = m_lacksFork || line.startsWith("# Fork: N/A"_L1);
}

void ConsoleFollower::advanceBy(std::chrono::milliseconds time)
{
    using namespace std::chrono;
    time = std::min(time, m_left);
    if (time > milliseconds::zero())
        m_progress.done += (1 - m_progress.done) * duration<double>(time) / m_left;
    m_left -= time;
    m_progress.left = m_left > milliseconds::zero() ? std::optional(ceil<seconds>(m_left)) : std::nullopt;
}

void ConsoleFollower::readScore(const QString& line)
{
    static const QRegularExpression iteration(uR"(^(# Warmup )?Iteration +(\d+): (\S.*))"_s);
    static const QRegularExpression decoration(uR"(\(99[.,]9%\)| \[\w+\]$|^mean =)"_s);
    if (const auto match = iteration.match(line); match.hasMatch()) {
        const Iterations& planned = match.hasCaptured(1) ? m_warmups : m_measurements;
        m_progress.iteration = {match.captured(2).toInt(), planned.count, match.hasCaptured(1)};
        advanceBy(planned.each);
        m_progress.score = match.captured(3).remove(decoration).simplified();
    } else if (line.startsWith("Result \""_L1)) {
        m_awaitsResult = true;
    } else if (m_awaitsResult && !line.trimmed().startsWith("N = "_L1)) {
        m_awaitsResult = false;
        m_progress.finished << m_progress.benchmark + u": "_s + line.simplified().remove(decoration).simplified();
    }
}

void ConsoleFollower::readFailure(const QString& line)
{
    constexpr qsizetype mostLines = 8;
    if (!std::exchange(m_hasForkFailed, true) &&
        !std::ranges::contains(m_failures, m_progress.benchmark, &Failure::benchmark)) {
        m_failures.push_back({m_progress.benchmark});
        m_isInFailure = true;
    }
    // JMH repeats the last that a dead JVM printed, which tells only why one could not start.
    if (line.startsWith("<stdout last="_L1) && m_hasIterated)
        m_isInFailure = false;
    static const QRegularExpression markup(
        u"^.*<failure(>|: )|^</?std(out|err).*|^.*<(?=forked|failed)|(?<=[?\\d])>$"_s);
    if (const QString text = QString(line).remove(markup);
        m_isInFailure && !text.trimmed().isEmpty() && m_failures.back().lines.size() < mostLines)
        m_failures.back().lines << text;
}

} // namespace asmheat
