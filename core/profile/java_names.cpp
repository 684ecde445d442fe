#include "core/profile/java_names.h"

#include "core/support/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace asmheat {

bool isGeneratedByJmh(const QString& method)
{
    return method.contains("generated."_L1) && method.contains("_jmh"_L1);
}

QString benchmarkMethodOf(const QString& measuringLoop)
{
    static const QRegularExpression modeSuffix(
        uR"(_((thrpt|avgt|sample|ss)_jmh(Stub|Loop)|Throughput|AverageTime|SampleTime|SingleShotTime)$)"_s);
    static const QRegularExpression generatedPackage(uR"((?<=^|\.)(jmh_)?generated\.(?=[^.]*$))"_s);
    const QString name = simpleNameOf(measuringLoop).remove(modeSuffix);
    QString holder = measuringLoop.section(u"::"_s, 0, 0).remove(generatedPackage).remove("_jmhTest"_L1);
    // The class of a group is named after the group.
    holder.truncate(holder.endsWith(u'_' + name) ? holder.size() - name.size() - 1 : holder.lastIndexOf(u'_'));
    return holder + u"::"_s + name;
}

bool isOfPlatform(const QString& method)
{
    static constexpr std::array packages{"java."_L1,    "javax."_L1,  "jdk."_L1,   "sun."_L1,
                                         "com.sun."_L1, "kotlin."_L1, "scala."_L1, "org.openjdk.jmh.infra."_L1};
    return isGeneratedByJmh(method) || method.contains("$$Lambda"_L1) ||
           std::ranges::any_of(packages, [&method](QLatin1StringView each) { return method.startsWith(each); });
}

bool isHiddenFrame(std::string_view method)
{
    return method.contains("$$Lambda") || method.contains("$$StringConcat") ||
           (method.starts_with("java.lang.invoke.") &&
            (method.contains("LambdaForm$") || method.contains("$Holder::")));
}

std::optional<int> visibleLineIn(std::span<const Frame> frames)
{
    const auto visible = std::ranges::find_if_not(frames, isHiddenFrame, &Frame::method);
    return visible == frames.end() ? std::nullopt : visible->line;
}

QString simpleNameOf(const QString& method)
{
    return method.section(u"::"_s, -1);
}

std::optional<JavaLine> usersLineIn(std::span<const Frame> frames)
{
    for (const Frame& frame : frames) {
        if (QString method = unescaped(frame.method); !isOfPlatform(method))
            return JavaLine{std::move(method), frame.line};
    }
    return std::nullopt;
}

} // namespace asmheat
