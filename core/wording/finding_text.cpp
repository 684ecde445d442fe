#include "core/wording/finding_text.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"
#include "core/wording/advice_text.h"
#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/names.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

QString percentText(double percent)
{
    return fixed(percent, 0) + u'%';
}

QStringList shortened(const std::ranges::sized_range auto& names, auto shorten)
{
    constexpr int most = 4;
    QStringList all;
    for (const auto& name : names | std::views::take(most))
        all << shorten(name);
    return countOf(names) > most ? all << u"%1 more"_s.arg(countOf(names) - most) : all;
}

/// The JVM makes up a class for each lambda, whose name says only where it is written.
QString allocatedTypesText(const QStringList& types)
{
    static const QRegularExpression lambda(uR"((.+)\$\$Lambda.*)"_s);
    QStringList names = shortened(types, shortType);
    names.replaceInStrings(lambda, uR"(lambdas (in \1))"_s);
    names.removeDuplicates();
    return names.isEmpty() ? u"objects"_s : listed(names);
}

QString receiversText(const std::vector<Method>& methods)
{
    std::vector<Method> named;
    std::map<QString, int> lambdasByClass;
    for (const Method& method : methods) {
        if (const qsizetype end = method.name().indexOf("$$Lambda"_L1); end > 0)
            ++lambdasByClass[shortType(method.name().first(end))];
        else
            named.push_back(method);
    }
    QStringList all = shortened(named, shortMethod);
    for (const auto& [holder, count] : lambdasByClass)
        all << u"%1 of %2"_s.arg(counted(count, u"lambda"), holder);
    return listed(all);
}

/// In the order of `Finding::Evidence`.
constexpr auto subjects = std::to_array<QStringView>({u"a call",
                                                      u"waiting",
                                                      u"throwing exceptions",
                                                      u"contention for a cache line",
                                                      u"a search of supertypes",
                                                      u"locking",
                                                      u"an atomic update",
                                                      u"a memory barrier",
                                                      u"an intrinsic",
                                                      u"Vector API code that runs as plain Java",
                                                      u"allocation",
                                                      u"the GC barrier",
                                                      u"a division",
                                                      u"a megamorphic call",
                                                      u"a call that is not inlined",
                                                      u"a load that waits for narrower stores",
                                                      u"a jump through a switch's table",
                                                      u"a mispredicted branch",
                                                      u"a wait for memory",
                                                      u"a dependency chain",
                                                      u"spilling",
                                                      u"checking",
                                                      u"a scalar loop",
                                                      u"work outside Java"});
static_assert(subjects.size() == std::variant_size_v<Finding::Evidence>);

class FindingWriter
{
public:
    FindingWriter(const ForkRef& fork, const Finding& finding)
        : m_fork(fork)
        , m_finding(finding)
    {
    }

    FindingText run() const
    {
        FindingText text = std::visit(*this, m_finding.evidence);
        text.advice = adviceFor(m_finding);
        if (text.name.isEmpty())
            text.name = subjects.at(m_finding.evidence.index()).toString();
        text.where = where();
        text.subjectAnywhere =
            (m_finding.isCertain || m_finding.is<NotVectorised>() ? QString() : u"what looks like "_s) + text.name;
        text.subject = text.subjectAnywhere + text.where;
        // The share is that of all its places. Those of a whole loop's finding are only that loop's lines.
        const bool isOfWholeLoop = m_finding.is<DependencyChain>() || m_finding.is<Spills>() ||
                                   m_finding.is<Checks>() || m_finding.is<NotVectorised>() ||
                                   m_finding.is<MemoryWait>();
        if (m_finding.sites.size() > 1 && !isOfWholeLoop && text.title.contains(where())) {
            const QString others = counted(countOf(m_finding.sites) - 1, u"more place");
            text.title += u", and likewise at "_s + others;
            text.subject += u" and "_s + others;
        }
        return text;
    }

    FindingText operator()(const CostlyCall& found) const
    {
        const QString callee = shortMethod(found.callee);
        QStringList parts;
        for (const auto& [method, percent] : found.mostlyIn) {
            if (method != found.callee)
                parts << u"%1 holds %2"_s.arg(shortMethod(method), percentText(percent));
        }
        QStringList evidence{u"The share includes all that it calls in libraries."_s};
        if (!parts.isEmpty())
            evidence = {u"Within it, %1 of all samples."_s.arg(listed(parts))};
        if (found.scalarLoop != nullptr && found.cause == CostlyCall::Cause::Unknown)
            evidence << u"Most of it is a scalar loop, which takes %1 a pass and uses no vectors."_s.arg(
                counted(found.scalarLoop->facts.elements.value_or(0), u"element"));
        return {.kind = u"costly-call"_s,
                .title = u"%1%2 %3"_s.arg(callee, where(), deedOf(found.cause)),
                .evidence = evidence.join(u' '),
                .name = callee};
    }

    FindingText operator()(const Intrinsic& found) const
    {
        const QString method = shortMethod(found.method);
        const bool copies = copiesArrays();
        const QString called = m_finding.isInLibrary() ? shortMethod(m_finding.sites.front().within) : method;
        return {
            .kind = u"intrinsic"_s,
            .title = u"%1 takes time%2"_s.arg(copies ? u"Copying arrays"_s : called, where()),
            .evidence =
                found.routine.isEmpty()
                    ? u"The JIT replaces it by a routine of hand-written machine code, and the samples are in that."_s
                    : u"The samples are in hand-written code that the JVM runs for %2%3, above all in %1."_s.arg(
                          found.routine.simpleName(), method, copies ? u", Arrays.copyOf and clone"_s : QString()),
            .name = copies ? u"copying arrays"_s : u"the intrinsic of "_s + method};
    }

    FindingText operator()(const SupertypeScan& /*found*/) const
    {
        return {
            u"supertype-scan"_s, u"A type check%1 searches the class's supertypes"_s.arg(where()),
            u"The samples are on the search that a cast, an instanceof or a store into an array needs for an interface."_s};
    }

    FindingText operator()(const Contention& found) const
    {
        return {
            u"contention"_s, u"Threads may be competing for a cache line"_s + where(),
            (found.isOfTypeCache
                 ? u"%1 run type checks that each overwrite the class's cache of one interface. The samples are on the loads beside that cache, and not on the search."_s
                 : u"%1 run, and one access to a fixed address takes several times as long as it does where no other core writes to that cache line."_s)
                .arg(counted(found.threads, u"thread"))};
    }

    FindingText operator()(const NotVectorised& found) const
    {
        // In the order of `NotVectorised::Obstacle`.
        static constexpr auto obstacles =
            std::to_array<QStringView>({u"", u" It has a call in it.", u" It can end early.",
                                        u" It has a condition in it.", u" Each step needs a value from the one before.",
                                        u" It does not go through its arrays element by element."});
        return {u"not-vectorised"_s, u"The loop%1 is not vectorised"_s.arg(where()),
                u"It counts through arrays of numbers, and no instruction in it works on more than one element."_s +
                    obstacles.at(std::to_underlying(found.obstacle)).toString()};
    }

    FindingText operator()(const IndirectJump& found) const
    {
        return {
            u"indirect-jump"_s, u"The switch%1 jumps through a table, which may be hard to predict"_s.arg(where()),
            u"The samples are on that jump and at the start of %1. The event branch-misses would tell for sure."_s.arg(
                counted(found.cases, u"case"))};
    }

    FindingText operator()(const StoreForwarding& found) const
    {
        return {
            u"store-forwarding"_s,
            u"A load%1 %2 for the stores before it"_s.arg(where(), verb(u"waits", u"may be waiting")),
            u"It reads %1 of which a store has just written %2. The processor forwards a value only from one store that holds all of it."_s
                .arg(counted(found.loadedBytes, u"byte"), QString::number(found.storedBytes))};
    }

    FindingText operator()(const MegamorphicCall& found) const
    {
        QStringList evidence;
        if (found.targets.size() > 1)
            evidence << u"Samples fall in %1."_s.arg(receiversText(found.targets));
        if (found.inStubs >= 1)
            evidence << u"The stubs that look the method up hold %1."_s.arg(percentText(found.inStubs));
        if (found.unnamed >= 1)
            evidence
                << u"The share includes %1 in code without a name, which may be the stub that looks the method up."_s
                       .arg(percentText(found.unnamed));
        if (evidence.isEmpty())
            evidence << u"It is a virtual call that is not inlined. The log shows none of its receivers."_s;
        const bool isOfC2 =
            m_finding.instructions.empty() || m_finding.placed().code().compilation.origin.tier == Tier::C2;
        evidence << (isOfC2 ? u"C2 inlines a call only where one or two types make up nearly all its receivers."_s
                            : u"A JIT inlines a call for a few types at most."_s);
        const QString call = found.callee.isEmpty() ? u"A virtual call"_s : u"The call of "_s + found.callee;
        return {u"megamorphic-call"_s,
                call + where() + verb(u" has", u" may have") + u" too many receiver types to be inlined"_s,
                evidence.join(u' ')};
    }

    FindingText operator()(const NotInlined& found) const
    {
        QString evidence = u"Calling it, entering it and leaving it hold %1 of the samples, and its work %2."_s.arg(
            percentText(m_finding.percent), percentText(found.work));
        if (found.decision != nullptr && found.decision->outcome == CallDecision::Outcome::Called &&
            !found.decision->reason.isEmpty())
            evidence += u" The JIT's reason is “%1”. %2"_s.arg(
                found.decision->reason, explainReason(*found.decision, m_fork.benchmark().setup));
        return {.kind = u"not-inlined"_s,
                .title = u"%1 is not inlined%2, and the call %3"_s.arg(
                    shortMethod(found.callee), where(),
                    verb(u"costs more than the work it does", u"may add much to the work it does")),
                .evidence = evidence.trimmed(),
                .name = u"the call of "_s + shortMethod(found.callee)};
    }

    FindingText operator()(const Allocation& found) const
    {
        constexpr double nearlyAll = 0.9;
        const bool isAtOnePlace =
            m_finding.sites.empty() ||
            (m_finding.sites.size() == 1 &&
             (found.types.size() < 2 || m_finding.sites.front().percent >= nearlyAll * m_finding.percent));
        QString evidence = u"The samples are on making and filling them%1. The collector's work comes on top."_s.arg(
            isAtOnePlace ? QString() : u", for example"_s + everywhere());
        if (found.inClearing >= m_finding.percent / 4)
            evidence +=
                u" %1 is on rep stos, which clears a new object that is large, or whose size the JIT does not know."_s
                    .arg(percentText(found.inClearing));
        if (!found.boxes.isEmpty())
            evidence += u" Boxing makes the %1 objects."_s.arg(listed(shortened(found.boxes, shortType)));
        return {
            .kind = u"allocation"_s,
            .title = u"Hot code allocates "_s + allocatedTypesText(found.types) + (isAtOnePlace ? where() : QString()),
            .evidence = evidence,
            .name = found.types.isEmpty() ? QString() : u"allocating "_s + allocatedTypesText(found.types.first(1))};
    }

    FindingText operator()(const GcBarrier& /*found*/) const
    {
        return {
            u"gc-barrier"_s, u"The collector's barriers %1 time%2"_s.arg(verb(u"take", u"may take"), where()),
            u"The JIT adds these instructions wherever a reference is stored, and for some collectors where one is loaded."_s};
    }

    FindingText operator()(const Lock& found) const
    {
        const QString inJvm =
            found.isContended()
                ? u" The JVM's own code for monitors holds %1, which suggests that threads compete."_s.arg(
                      percentText(found.inJvm))
                : QString();
        const QString keyword = found.synchronizedMethod.isEmpty()
                                    ? QString()
                                    : shortMethod(found.synchronizedMethod) + u" is synchronized. "_s;
        return {u"lock"_s, u"Locking takes time"_s + where(),
                keyword + u"Taking a lock and releasing it cost tens of cycles, even when no other thread wants it."_s +
                    inJvm};
    }

    FindingText operator()(const Atomic& /*found*/) const
    {
        return {
            u"atomic"_s, u"An atomic update takes time"_s + where(),
            u"The samples are on or right after %1, which needs its cache line for itself and takes tens of cycles."_s
                .arg(mnemonic())};
    }

    FindingText operator()(const Fence& found) const
    {
        // In the order of `FenceKind`.
        static constexpr auto purposes = std::to_array<QStringView>(
            {u"earlier stores. The JIT puts one at the write of a volatile field", u"all earlier loads and stores",
             u"earlier stores. The JIT puts one at the end of a constructor",
             u"earlier loads. The JIT puts one after a volatile or acquiring read",
             u"earlier loads and stores. It is a volatile or releasing write"});
        return {u"fence"_s, u"A memory barrier takes time"_s + where(),
                u"The samples are on or right after %1, which waits for %2."_s.arg(
                    mnemonic(), purposes.at(std::to_underlying(found.kind)))};
    }

    FindingText operator()(const Division& found) const
    {
        QString evidence = u"The samples are on or right after %1, which takes ten cycles or more."_s.arg(mnemonic());
        if (found.operation == OperationClass::SquareRoot)
            return {.kind = u"division"_s,
                    .title = u"A square root takes time"_s + where(),
                    .evidence = evidence,
                    .name = u"a square root"_s};
        if (found.divisor == Division::Divisor::Varying)
            evidence += u" The divisor is worked out in each pass."_s;
        else if (found.operation == OperationClass::IntegerDivision && found.divisor == Division::Divisor::Unknown)
            evidence += u" The JIT did not have the divisor as a constant, or it could have multiplied instead."_s;
        return {u"division"_s, u"A division takes time"_s + where(), evidence};
    }

    FindingText operator()(const DependencyChain& found) const
    {
        QString evidence =
            u"One value runs through %1 in each pass of the compiled loop. That takes roughly %2, where the processor could start all of the pass in %3."_s
                .arg(counted(found.length, u"instruction"), counted(std::llround(found.cycles), u"cycle"),
                     QString::number(std::lround(std::ceil(found.issueCycles))));
        if (found.sort == DependencyChain::Sort::FloatSum)
            evidence += u" The JIT may not reorder floating-point arithmetic, since that changes the rounding."_s;
        if (found.sort == DependencyChain::Sort::ThroughMemory)
            evidence += u" It goes through memory: each step loads what the one before has just stored."_s;
        return {.kind = u"dependency-chain"_s,
                .title = u"Each step%1 %2 for the one before"_s.arg(where(), verb(u"waits", u"may be waiting")),
                .evidence = evidence,
                .name = found.sort == DependencyChain::Sort::ThroughMemory ? u"a dependency chain through memory"_s
                                                                           : QString()};
    }

    FindingText operator()(const MemoryWait& found) const
    {
        // In the order of `MemoryWait::Walk`.
        static constexpr auto walks = std::to_array<QStringView>(
            {u"loads from an address that the pass before loaded, so the passes cannot overlap",
             u"touches another row of an array of arrays, and so another cache line",
             u"touches an element that may lie a cache line or more from the last"});
        return {
            u"memory-wait"_s, u"The loop%1 may be waiting for memory"_s.arg(where()),
            u"Each pass %1. The samples are right after those accesses. The event cache-misses would tell for sure."_s
                .arg(walks.at(std::to_underlying(found.walk)))};
    }

    FindingText operator()(const MispredictedBranch& found) const
    {
        constexpr double most = 0.6;
        const QString counts = found.counts ? u" The JVM saw it go its rarer way %1 of the time."_s.arg(
                                                  percentText(100 * found.counts->shareOfRarerWay()))
                                            : QString();
        const double named =
            std::ranges::fold_left(m_finding.sites | std::views::transform(&Finding::Site::percent), 0.0, std::plus());
        return {
            u"mispredicted-branch"_s,
            (named >= most * m_finding.percent ? u"The branch%1 may be hard to predict"_s
                                               : u"Branches may be hard to predict, such as one%1"_s)
                .arg(where()),
            u"It depends on loaded data, and samples gather at the start of both its ways.%1 The event branch-misses would tell for sure."_s
                .arg(counts)};
    }

    FindingText operator()(const Spills& found) const
    {
        QString evidence =
            u"%1 of its %2 instructions put a value aside or fetch it back, and the samples are on them."_s
                .arg(found.instructions)
                .arg(found.ofAll);
        if (found.unrolledElements)
            evidence += u" It works on %1 elements at a time, so one variable can need several registers."_s.arg(
                *found.unrolledElements);
        return {u"spills"_s,
                u"The loop%1 %2 more values than fit in registers"_s.arg(where(), verb(u"has", u"may have")), evidence};
    }

    FindingText operator()(const Checks& found) const
    {
        const QString other = found.sort == Idiom::TypeCheck ? u"Type"_s : u"Null"_s;
        const QString sort = found.sort == Idiom::RangeCheck ? u"Range"_s : other;
        return {u"checks"_s, u"%1 checks may slow the loop%2"_s.arg(sort, where()),
                u"%1 of its %2 instructions are checks that the JIT could not remove, and samples are on them."_s
                    .arg(found.instructions)
                    .arg(found.ofAll)};
    }

    FindingText operator()(const Exceptions& found) const
    {
        return {u"exceptions"_s,
                (found.type.isEmpty() ? u"Exceptions take time"_s
                                      : u"Throwing %1 takes time"_s.arg(shortType(found.type))) +
                    where(),
                found.inStackTraces >= 1 ? u"The JVM walks the stack to fill in the trace of each exception."_s
                                         : u"The JVM unwinds the stack to find the handler of each exception."_s};
    }

    FindingText operator()(const VectorFallback& found) const
    {
        return {
            u"vector-fallback"_s, u"Vector API code runs as plain Java"_s + where(),
            u"Samples fall in %1 and its like, which work lane by lane. They run only where the JIT made no vector instruction of an operation."_s
                .arg(shortMethod(found.method))};
    }

    FindingText operator()(const OutsideJava& found) const
    {
        // In the order of `OutsideJava::Part`.
        static constexpr auto parts =
            std::to_array<QStringView>({u"the garbage collector", u"the JIT compiler", u"the JVM's own code",
                                        u"the kernel", u"the profiler's use of the processor's counters", u""});
        const QString known = found.binary == "[vdso]"_L1 ? u"the system's clock code ([vdso])"_s
                                                          : parts.at(std::to_underlying(found.part)).toString();
        QStringList evidence;
        if (!found.hottest.isEmpty() && found.hottest.name() != found.binary)
            evidence << u"Its hottest function is %1."_s.arg(found.hottest.name().section(u'<', 0, 0));
        if (found.part == OutsideJava::Part::Counters)
            evidence << u"That is slow in a virtual machine, and is no work of the benchmark's."_s;
        else
            evidence << (m_fork.report().samples
                             ? u"It is called from Java code."_s
                             : u"The share is of the samples of all threads, not only the benchmark's."_s);
        return {.kind = u"outside-java"_s,
                .title =
                    u"%1 holds much of the time%2"_s.arg(known.isEmpty() ? found.binary : capitalised(known), where()),
                .evidence = evidence.join(u' '),
                .name = known.isEmpty() ? found.binary : known};
    }

    FindingText operator()(const Waiting& found) const
    {
        return {u"waiting"_s, u"The thread is "_s + waitText(found.state) + where(),
                u"It does not run for this share of the time."_s};
    }

private:
    QString verb(QStringView certain, QStringView likely) const
    {
        return (m_finding.isCertain ? certain : likely).toString();
    }

    QString mnemonic() const
    {
        const InstructionRef& instruction = m_finding.placed();
        return toText(instruction.code().operations[instruction.index].mnemonic).simplified();
    }

    /// ` at Csv.java:29`, or within the platform's code ` in HashMap.merge (from Csv.java:29)`.
    QString whereIs(const Finding::Site& site) const
    {
        const bool isInTitle = m_finding.is<CostlyCall>() || (m_finding.is<Intrinsic>() && !copiesArrays());
        const QString callee = joinsStrings(site.within) ? u"a + of strings"_s : shortMethod(site.within);
        const QString within = isInTitle ? QString() : callee;
        if (site.java.method.isEmpty())
            return within.isEmpty() ? within : u" in "_s + within;
        const QString line = lineText(*m_fork.log, site.java);
        if (within.isEmpty())
            return (site.java.line ? u" at "_s : u" in "_s) + line;
        return u" in %1 (from %2)"_s.arg(within, line);
    }

    bool copiesArrays() const
    {
        const auto* intrinsic = std::get_if<Intrinsic>(&m_finding.evidence);
        return intrinsic != nullptr && intrinsic->method.simpleName() == "arraycopy"_L1;
    }

    QString where() const { return m_finding.sites.empty() ? QString() : whereIs(m_finding.sites.front()); }

    QString everywhere() const
    {
        QStringList all;
        for (const Finding::Site& site : m_finding.sites)
            all << whereIs(site).trimmed();
        return u' ' + listed(all);
    }

    const ForkRef& m_fork;
    const Finding& m_finding;
};

} // namespace

FindingText describeFinding(const ForkRef& fork, const Finding& finding)
{
    return FindingWriter(fork, finding).run();
}

QString noFindingsText(const Profile& profile)
{
    const HeatScale& scale = profile.scale;
    if (profile.tree.whole <= 0 || !scale.percent(1))
        return u"Findings need to know each instruction's share of the samples, which this log does not say."_s;
    if (!scale.isOfTime())
        return u"Findings need samples of time, and this log's first event is %1."_s.arg(eventName(scale.report(), 0));
    return u"Nothing stands out in the code that the log shows."_s;
}

QString deedOf(CostlyCall::Cause cause)
{
    // In the order of the causes.
    static constexpr auto deeds = std::to_array<QStringView>(
        {u"takes much of the time", u"compiles a regular expression each time", u"parses its format each time",
         u"builds a formatter each time", u"copies the array of all constants each time", u"spends time on growing",
         u"searches a list element by element", u"looks a class or a member up each time", u"goes through reflection"});
    return deeds.at(std::to_underlying(cause)).toString();
}

} // namespace asmheat
