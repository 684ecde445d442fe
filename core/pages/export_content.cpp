#include "core/pages/export_content.h"

namespace asmheat {

QString anchorOf(const Place& place)
{
    const auto part = [](QChar letter, std::optional<int> index) {
        return index ? letter + QString::number(*index + 1) : QString();
    };
    return part(u'b', place.benchmark) + part(u'f', place.fork) + part(u'r', place.region) +
           part(u'x', place.listedRegion);
}

} // namespace asmheat
