#include "widgets/paint/colors.h"

#include <algorithm>
#include <cmath>

namespace asmheat {

namespace {

double luminance(const QColor& color)
{
    const auto linear = [](double value) {
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
}

} // namespace

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto between = [share](int one, int other) {
        return static_cast<int>(std::lround(std::lerp(one, other, share)));
    };
    return {between(from.red(), to.red()), between(from.green(), to.green()), between(from.blue(), to.blue())};
}

double contrast(const QColor& one, const QColor& other)
{
    const double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    return std::max(ratio, 1 / ratio);
}

bool isDarkColor(const QColor& color)
{
    return contrast(color, Qt::white) > contrast(color, Qt::black);
}

QColor legibleOn(const QColor& color, const QColor& background)
{
    const bool isOnDark = isDarkColor(background);
    const double enough = isOnDark ? 6 : 4.8;
    QColor result = color;
    for (int step = 1; step <= 20 && contrast(result, background) < enough; ++step)
        result = mixed(color, isOnDark ? Qt::white : Qt::black, step / 20.0);
    return result;
}

QColor inkOn(const QColor& background)
{
    return isDarkColor(background) ? QColor(Qt::white) : QColor(0x14, 0x10, 0x0c);
}

} // namespace asmheat
