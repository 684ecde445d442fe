#include "core/model/log.h"

#include <QStringList>

namespace asmheat {

QStringView nameOf(Mode mode)
{
    switch (mode) {
    case Mode::Throughput: return u"thrpt";
    case Mode::AverageTime: return u"avgt";
    case Mode::SampleTime: return u"sample";
    case Mode::SingleShot: return u"ss";
    }
    Q_UNREACHABLE_RETURN({});
}

const Profile& ForkRef::profile() const
{
    static const Profile none;
    const auto& own = fork().profile;
    if (own && fork().withSavedFiles)
        return log->analysis.of(&fork(), [&] { return fork().withSavedFiles(*own); });
    return own ? *own : none;
}

std::vector<ForkRef> forksOf(const LogPtr& log)
{
    std::vector<ForkRef> forks;
    for (const int benchmark : indicesOf(log->benchmarks)) {
        for (const int fork : indicesOf(log->benchmarks[benchmark].forks))
            forks.push_back({log, benchmark, fork});
    }
    return forks;
}

QString modeText(const Benchmark& benchmark)
{
    return benchmark.setup.mode ? nameOf(*benchmark.setup.mode).toString() : QString();
}

QString parametersText(const Benchmark& benchmark)
{
    QStringList parts;
    for (const Parameter& parameter : benchmark.parameters)
        parts << parameter.name + u'=' + parameter.value;
    return parts.join(u' ');
}

int numberOfFork(const Benchmark& benchmark, int forkIndex)
{
    return benchmark.forks[forkIndex].number.value_or(forkIndex + 1);
}

QString classAndMethodOf(const Benchmark& benchmark)
{
    return (benchmark.name.isEmpty() ? benchmark.resultName : benchmark.name).section(u'.', -2);
}

} // namespace asmheat
