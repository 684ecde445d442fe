#pragma once

#include "core/model/log.h"

// What things are called wherever they are shown.
namespace asmheat {

/// `java.lang.String::equals` gives `String.equals`. Native names stay as they are.
QString shortMethod(const QString& method);

/// The same, but without the class where JMH generated it: `test_avgt_jmhStub`.
QString briefMethod(const QString& method);

/// `briefMethod`, or a stand-in where the log gives no name.
QString regionTitle(const Origin& origin);

/// `C2`, `C1`, `JVMCI`, `interp`, `stub`, `kernel` or `native`. Empty where the log does not say.
QString compilerBadge(const Origin& origin);

/// `Equals.test`
QString benchmarkTitle(const Benchmark& benchmark);

/// `avgt`. Empty where the log does not say.
QString modeText(const Benchmark& benchmark);

/// `cmp=0.0 size=64`
QString parametersText(const Benchmark& benchmark);

/// JMH's number for it or, for a report that is tied to no fork, its position from 1.
int numberOfFork(const Benchmark& benchmark, int forkIndex);

/// `Fork 2`, or `ExportContent 2` where it is tied to no fork.
QString forkTitle(const Benchmark& benchmark, int forkIndex);

/// Five significant digits at most, and never more decimals than JMH prints.
QString scoreNumber(double score);

/// `66.501 ± 0.669 ns/op`. Empty where there is no score.
QString scoreText(const Benchmark& benchmark);
QString scoreText(const Benchmark& benchmark, const Fork& fork);

/// The event's name, or `event 2` where the log has no legend.
QString eventName(const Profile& profile, int event);

} // namespace asmheat
