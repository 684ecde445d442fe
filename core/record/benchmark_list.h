#pragma once

#include "core/support/error.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace asmheat {

/// A benchmark as its jar's `META-INF/BenchmarkList` describes it.
struct ListedBenchmark
{
    /// `org.example.Bench.run`
    QString name;
    /// Of its `@Fork(jvm = …)`. Empty for none.
    QString jvm;
    /// Its `@Param` fields, each with its values.
    QMap<QString, QStringList> parameters;
};

/// By name, each once. The error says why this is no jar of JMH's.
Result<std::vector<ListedBenchmark>> benchmarksInJar(const QString& path);
/// Those of all its jars and folders.
std::vector<ListedBenchmark> benchmarksOnClassPath(const QStringList& paths);

/// A pattern for JMH that fits these benchmarks and no other.
QString patternFor(const std::vector<ListedBenchmark>& benchmarks);

} // namespace asmheat
