#pragma once

#include "core/model/log.h"
#include "core/profile/statistics.h"

// What things are called wherever they are shown.
namespace asmheat {

/// `java.lang.String::equals` gives `String.equals`. Native names stay as they are.
QString shortMethod(const Method& method);

/// The same, but without the class where JMH generated it: `test_avgt_jmhStub`.
QString briefMethod(const Method& method);

/// `briefMethod`, or a stand-in where the log gives no name.
QString regionTitle(const Origin& origin);

/// `C2`, `C1`, `JVMCI`, `Falcon`, `interp`, `stub`, `kernel` or `native`. Empty where the log does not say.
QString tierBadge(Tier tier);

/// `Equals.test`, or for a snippet without a name its `runTitle`.
QString benchmarkTitle(const Benchmark& benchmark);
/// `Run 2` or `Snippet 2`. Empty in a file of one run, as is the next.
QString runNumberText(const Benchmark& benchmark);
/// `Run 2: With Parallel GC`
QString runTitle(const Benchmark& benchmark);
/// `runTitle`, unless `benchmarkTitle` says that already.
QString runBesideTitle(const Benchmark& benchmark);
/// As `-prof` takes it: `perfasm`, `xperfasm`.
QString profilerName(Profiler profiler);

/// `2, 5, 9`
QString forkNumbers(const Benchmark& benchmark, const std::vector<int>& forks);
/// `Fork 2`, or `Report 2` where it is tied to no fork.
QString forkTitle(const Benchmark& benchmark, int forkIndex);

/// Five significant digits at most, and as a rule no more decimals than JMH prints.
QString scoreNumber(double score);

/// `66.501 ± 0.669 ns/op`. Empty where there is no score.
QString scoreText(const Benchmark& benchmark);
QString scoreText(const Benchmark& benchmark, const Fork& fork);

/// The event's name, or `event 2` where the log has no legend.
QString eventName(const Report& report, int event);

/// `1.06`, `3.7` or `25`, with as many decimals as `like` needs to be told from 1.
QString factorText(double factor, std::optional<double> like = std::nullopt);

/// Its file's name, or the commit that it recorded.
QString logTitle(const Log& log);
/// `A` to `Z`, then `AA`.
QString shapeName(int shape);

/// Two names of about that length at most, which keep the part in which they differ.
std::pair<QString, QString> shortenedApart(const QString& one, const QString& other, qsizetype length);

} // namespace asmheat
