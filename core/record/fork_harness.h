#pragma once

#include "core/read/recording/manifest.h"
#include "core/record/benchmark_list.h"
#include "core/record/jmh_commands.h"
#include "core/record/jvm_flags.h"
#include "core/record/source_snapshot.h"

#include <map>

namespace asmheat {

/// Starts the forks of one run so that they leave their samples and their code in a folder, and collects those.
class ForkHarness
{
public:
    /// How a fork ran, where JMH's header cannot know.
    struct Start
    {
        Jvm jvm;
        QStringList command;
    };

    ForkHarness(const CheckedRecipe& checked, QString scratch);

    /// The value of JMH's `-prof`.
    QString profiler(const QString& library) const;
    /// `given` are the flags that JMH gives the JVM, up to its class path, and `rest` is what follows.
    Result<Start> start(const QString& benchmark, const QString& usualJava, const QStringList& given,
                        const QStringList& rest);
    /// Whether a jar or a class has changed since the first fork.
    Result<void> checkClassPath() const;
    /// The files of the fork that has just ended, with the sources that are new.
    Result<std::vector<ZipEntry>> collect(const Manifest::ForkFiles& names, const QString& benchmark);
    const SourceSnapshot& sources() const { return m_sources; }

private:
    void noteClassPath(const QString& classPath);
    QString inScratch(QLatin1StringView name) const { return m_scratch + u'/' + name; }

    const CheckedRecipe& m_checked;
    QString m_scratch;
    SourceSnapshot m_sources;
    std::map<QStringList, Jvm> m_jvms;
    /// Absolute. Empty before the first fork.
    QStringList m_classPath;
    /// For each part of the class path.
    std::vector<QDateTime> m_builtAt;
    /// Empty where their annotations do not choose the JVM.
    std::vector<ListedBenchmark> m_listed;
    QString m_logFile;
};

} // namespace asmheat
