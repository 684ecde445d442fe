#include "core/wording/change_text.h"

#include "core/support/text.h"
#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/heat_format.h"
#include "core/wording/names.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

/// The method in which a lambda is written. Absent for any other.
std::optional<QString> holderOfLambdas(const Method& method)
{
    static const QRegularExpression lambda(uR"(^(.+)::(?:lambda\$|\$anonfun\$)(\w+)$|^(.+)::(\w+)\$lambda$)"_s);
    const QRegularExpressionMatch match = lambda.match(method.name());
    if (!match.hasMatch())
        return std::nullopt;
    QString name = match.captured(2) + match.captured(4);
    if (name == "new"_L1 || name == "static"_L1)
        name = name == "new"_L1 ? u"<init>"_s : u"<clinit>"_s;
    return shortMethod(Method::java(match.captured(1) + match.captured(3), name));
}

TimeUnit unitOf(const TimeChanges& times)
{
    return {times.whole.larger(), times.isOfProgram};
}

} // namespace

QString amountNumber(const TimeChanges& times, double amount)
{
    // The amounts are estimates, of which three digits are plenty.
    const double perUnit = times.isOfTime ? unitOf(times).nanosecondsPerUnit : 1;
    const double whole = times.whole.larger() / perUnit;
    const int decimals = times.isOfTime ? std::clamp(2 - static_cast<int>(std::floor(std::log10(whole))), 0, 4) : 1;
    return fixed(amount / perUnit, decimals);
}

QString amountUnit(const TimeChanges& times)
{
    return times.isOfTime ? unitOf(times).name : u"%"_s;
}

QString changeNumber(const TimeChanges& times, double change)
{
    const QString size = amountNumber(times, std::abs(change));
    return size.toDouble() == 0 ? size : (change < 0 ? u'−' : u'+') + size;
}

QString partName(const Method& method)
{
    const auto holder = holderOfLambdas(method);
    return holder ? u"the lambda code in "_s + *holder : shortMethod(method);
}

QString partTitle(const Changes& changes, const TimeChange& part)
{
    if (const auto holder = holderOfLambdas(part.method))
        return u"Lambdas in "_s + *holder;
    switch (part.part) {
    case TimeChange::Part::OwnCode: {
        const Method before =
            part.node.left ? callTreeOf(changes.forks.left).nodes[*part.node.left].method : part.method;
        QString name =
            keyOfMethod(before) == keyOfMethod(part.method) ? shortMethod(part.method) : u"The benchmark method"_s;
        if (part.node.right && changes.times.renamed.contains(keyOfMethod(before)))
            name = u"%1 (was %2)"_s.arg(shortMethod(part.method), shortMethod(before));
        return name + (part.includesCallGlue() ? u", with call overhead"_s : u", its own code"_s);
    }
    case TimeChange::Part::PlatformCall: return shortMethod(part.method);
    case TimeChange::Part::OutsideJava: return u"Outside Java"_s;
    case TimeChange::Part::Profiler: return u"The profiler's overhead"_s;
    case TimeChange::Part::Rest: return u"Everything else"_s;
    }
    Q_UNREACHABLE_RETURN({});
}

QString otherFilesText(const Changes& changes)
{
    constexpr qsizetype mostNamed = 4;
    const QStringList all = changes.otherFiles.value_or(QStringList());
    QStringList names = all.mid(0, all.size() > mostNamed ? mostNamed - 1 : mostNamed);
    if (names.size() < all.size())
        names << counted(all.size() - names.size(), u"more file");
    return all.isEmpty() ? QString()
                         : u"%1 %2 changed%3. Only the files that have samples in both recordings can be shown."_s.arg(
                               printable(listed(names)), all.size() == 1 ? u"has"_s : u"have"_s,
                               changes.edits.empty() ? QString() : u" too"_s);
}

QString callOutcomeText(const Changes& changes, const CallChange& call, LeftOrRight which)
{
    const auto node = call.node[which];
    const auto outcome = call.outcome[which];
    return node && outcome ? outcomeText(*outcome, callTreeOf(changes.forks[which]).nodes[*node].decision)
                           : u"not there"_s;
}

QString callTitle(const Changes& changes, const CallChange& call)
{
    return nodeTitle(callTreeOf(changes.forks[call.shown()]).nodes[call.node[call.shown()].value_or(0)]);
}

} // namespace asmheat
