#pragma once

#include "core/findings/finding.h"
#include "core/support/text.h"

namespace asmheat {

/// One case of a kind of finding.
template<typename Enum>
struct CaseWords
{
    Enum which;
    QStringView fact;
    QStringView advice;
};

/// Empty where the table has nothing for the case.
template<typename Enum>
CaseWords<Enum> wordsOfCase(Enum which, std::initializer_list<CaseWords<Enum>> table)
{
    const auto* found = std::ranges::find(table, which, &CaseWords<Enum>::which);
    return found == table.end() ? CaseWords<Enum>{which} : *found;
}

/// The part of a `FindingText` that each kind words for itself.
struct KindWords
{
    QStringView kind;
    QString name;
    QString title;
    QString evidence;
    QStringView advice;
    QStringView deed;
};

struct FindingWriter
{
    const ForkRef& fork;
    const Finding& finding;
    // Of its first place.
    Method within = finding.sites.empty() ? Method() : finding.sites.front().within;
    QString where = finding.sites.empty() ? QString() : whereIs(finding.sites.front());

    // Calls and the JVM's services, in `finding_text.cpp`:
    KindWords operator()(const CostlyCall& found) const;
    KindWords operator()(const Intrinsic& found) const;
    KindWords operator()(const SupertypeScan& found) const;
    KindWords operator()(const Contention& found) const;
    KindWords operator()(const MegamorphicCall& found) const;
    KindWords operator()(const NotInlined& found) const;
    KindWords operator()(const Allocation& found) const;
    KindWords operator()(const GcBarrier& found) const;
    KindWords operator()(const Lock& found) const;
    KindWords operator()(const Atomic& found) const;
    KindWords operator()(const Fence& found) const;
    KindWords operator()(const Exceptions& found) const;
    KindWords operator()(const VectorFallback& found) const;
    KindWords operator()(const OutsideJava& found) const;
    KindWords operator()(const Waiting& found) const;

    // A loop's machine code, in `loop_finding_text.cpp`:
    KindWords operator()(const NotVectorised& found) const;
    KindWords operator()(const IndirectJump& found) const;
    KindWords operator()(const StoreForwarding& found) const;
    KindWords operator()(const Division& found) const;
    KindWords operator()(const DependencyChain& found) const;
    KindWords operator()(const MemoryWait& found) const;
    KindWords operator()(const MispredictedBranch& found) const;
    KindWords operator()(const Spills& found) const;
    KindWords operator()(const Checks& found) const;

    QStringView adviceOnInlining(const Method& callee, const QString& reason) const;
    /// In a library, only the call is the user's to change.
    QStringView inOwnCode(QStringView advice) const;
    bool isOfC2() const;
    QString verb(QStringView sure, QStringView likely) const { return (finding.isCertain ? sure : likely).toString(); }
    QString mnemonic() const;
    /// ` at Csv.java:29`, or within the platform's code ` in HashMap.merge (from Csv.java:29)`.
    QString whereIs(const Finding::Site& site) const;
    bool copiesArrays() const;
    QString everywhere() const;
    static QString percentText(double percent) { return fixed(percent, 0) + u'%'; }
};

} // namespace asmheat
