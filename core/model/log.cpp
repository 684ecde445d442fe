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

} // namespace asmheat
