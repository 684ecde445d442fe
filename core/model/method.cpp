#include "core/model/method.h"

#include "core/support/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace asmheat {

namespace {

/// C++ has `::` too, but no dot before it.
bool looksLikeJava(const QString& name)
{
    const qsizetype colons = name.indexOf("::"_L1);
    return colons > 0 && QStringView(name).first(colons).contains(u'.');
}

} // namespace

Method::Method()
{
    static const auto none = std::make_shared<const Parts>();
    m_parts = none;
}

Method::Method(const QString& printed)
    : Method(printed, {}, looksLikeJava(printed))
{
}

Method::Method(const QString& printed, const QString& binary, bool isJava)
{
    const qsizetype tag = isJava && printed.endsWith(u']') ? printed.lastIndexOf(u'[') : -1;
    const QString name = printed.left(tag);
    // The address of a hidden class follows a slash, a dot or a plus. A stub is named with its class or without.
    QString key = name;
    if (isJava)
        key.replace(u'/', u'.').replace("+0x"_L1, ".0x"_L1);
    else if (key.startsWith("StubRoutines::"_L1))
        key = key.section(u"::"_s, 1);
    m_parts = std::make_shared<const Parts>(printed, name, binary, key, qHash(key), kindOf(name, isJava));
}

Method Method::java(const QString& holder, const QString& simpleName)
{
    return {holder + u"::"_s + simpleName, {}, true};
}

Method Method::native(const QString& symbol, const QString& binary)
{
    return {symbol, binary, false};
}

Method::Kind Method::kindOf(const QString& name, bool isJava)
{
    static constexpr std::array platform{"java."_L1,    "javax."_L1,  "jdk."_L1,   "sun."_L1,
                                         "com.sun."_L1, "kotlin."_L1, "scala."_L1, "org.openjdk.jmh.infra."_L1};
    if (!isJava) {
        if (name.contains("VtableStub"_L1) || name.endsWith("table stub"_L1))
            return Kind::DispatchStub;
        return name.isEmpty() || (name.contains("unknown"_L1) && !name.contains("::"_L1)) ? Kind::Unnamed
                                                                                          : Kind::Native;
    }
    if (name.contains("generated."_L1) && name.contains("_jmh"_L1))
        return Kind::GeneratedByJmh;
    if (name.contains("$$Lambda"_L1) || name.contains("$$StringConcat"_L1) ||
        (name.startsWith("java.lang.invoke."_L1) &&
         (name.contains("LambdaForm$"_L1) || name.contains("VarHandleGuards::"_L1) || name.contains("$Holder::"_L1))))
        return Kind::Hidden;
    return std::ranges::any_of(platform, [&name](QLatin1StringView each) { return name.startsWith(each); })
               ? Kind::Platform
               : Kind::Java;
}

QString Method::holder() const
{
    return name().section(u"::"_s, 0, 0);
}

QString Method::simpleName() const
{
    return name().section(u"::"_s, -1);
}

QString Method::keyAcrossRuns() const
{
    static const QRegularExpression unstable(
        uR"((?<=\$\$Lambda)[^:]*|\.(0x[0-9a-f]+|\d+)(?=::)|_(thrpt|avgt|sample|ss)(?=_jmh))"_s);
    return QString(m_parts->key).remove(unstable);
}

QString Method::sourceStem() const
{
    // No dot survives, so a name from a log cannot lead out of a folder.
    QString stem = holder().section(u'$', 0, 0);
    stem.replace(u'\\', u'.').replace(u'/', u'.');
    return stem.split(u'.', Qt::SkipEmptyParts).join(u'/');
}

Method Method::benchmarkMethod() const
{
    static const QRegularExpression modeSuffix(
        uR"(_((thrpt|avgt|sample|ss)_jmh(Stub|Loop)|Throughput|AverageTime|SampleTime|SingleShotTime)$)"_s);
    static const QRegularExpression generatedPackage(uR"((?<=^|\.)(jmh_)?generated\.(?=[^.]*$))"_s);
    const QString own = simpleName().remove(modeSuffix);
    QString owner = holder().remove(generatedPackage).remove("_jmhTest"_L1);
    // The class of a group is named after the group.
    owner.truncate(owner.endsWith(u'_' + own) ? owner.size() - own.size() - 1 : owner.lastIndexOf(u'_'));
    return java(owner, own);
}

} // namespace asmheat
