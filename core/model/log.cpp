#include "core/model/log.h"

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

} // namespace asmheat
