#include "core/wording/finding_text.h"

#include "core/profile/heat_scale.h"
#include "core/support/text.h"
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
constexpr auto subjects = std::to_array<QStringView>(
    {u"a megamorphic call", u"a call that is not inlined", u"allocation", u"the GC barrier", u"locking",
     u"an atomic update", u"a memory barrier", u"a division", u"a dependency chain", u"a wait for memory",
     u"a mispredicted branch", u"spilling", u"checking", u"throwing exceptions",
     u"Vector API code that runs as plain Java", u"work outside Java", u"waiting"});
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
        text.name = subjects.at(m_finding.evidence.index()).toString();
        if (const auto* division = std::get_if<Division>(&m_finding.evidence);
            division && division->operation == OperationClass::SquareRoot)
            text.name = u"a square root"_s;
        text.where = where();
        text.subjectAnywhere = (m_finding.isCertain ? QString() : u"what looks like "_s) + text.name;
        text.subject = text.subjectAnywhere + text.where;
        // The share is that of all its places. Those of a whole loop's finding are only that loop's lines.
        const bool isOfWholeLoop = holds<DependencyChain>() || holds<Spills>() || holds<Checks>();
        if (m_finding.sites.size() > 1 && !isOfWholeLoop && text.title.contains(where())) {
            const QString others = counted(countOf(m_finding.sites) - 1, u"more place");
            text.title += u", and likewise at "_s + others;
            text.subject += u" and "_s + others;
        }
        return text;
    }

    FindingText operator()(const MegamorphicCall& found) const
    {
        const QString targets =
            found.targets.size() > 1 ? u"Samples fall in %1. "_s.arg(receiversText(found.targets)) : QString();
        const QString stubs = found.inStubs >= 1
                                  ? u"The stubs that look the method up hold %1. "_s.arg(percentText(found.inStubs))
                                  : QString();
        const QString call = found.callee.isEmpty() ? u"A virtual call"_s : u"The call of "_s + found.callee;
        return {u"megamorphic-call"_s,
                call + where() + verb(u" has", u" may have") + u" too many receiver types to be inlined"_s,
                targets + stubs +
                    u"The JIT inlines a call only where one or two types make up nearly all its receivers."_s,
                u"Keep the objects of each type in a collection of their own, with a loop for each."_s};
    }

    FindingText operator()(const NotInlined& found) const
    {
        const bool hasReason = found.decision != nullptr && found.decision->outcome == CallDecision::Outcome::Called &&
                               !found.decision->reason.isEmpty();
        const QString reason = hasReason ? found.decision->reason : QString();
        QString evidence = u"Calling it, entering it and leaving it hold %1 of the samples, and its work %2."_s.arg(
            percentText(m_finding.percent), percentText(found.work));
        if (hasReason)
            evidence += u" The JIT's reason is “%1”. %2"_s.arg(
                reason, explainReason(*found.decision, m_fork.benchmark().setup));
        QString advice = u"Give each call more to do, such as a whole array in place of one element."_s;
        if (reason.contains("big"_L1) && !found.callee.isOfPlatform())
            advice =
                u"Move its rare cases into a method of their own, so that the rest is small enough to be inlined."_s;
        else if (reason.contains("recursive"_L1))
            advice = u"Turn the recursion into a loop."_s;
        else if (reason.contains("Compile"_L1))
            advice = u"Remove @CompilerControl from it, unless the call is what you mean to measure."_s;
        return {u"not-inlined"_s,
                u"%1 is not inlined%2, and the call %3 much beside its work"_s.arg(shortMethod(found.callee), where(),
                                                                                   verb(u"costs", u"may cost")),
                evidence.trimmed(), advice};
    }

    FindingText operator()(const Allocation& found) const
    {
        const QString types = allocatedTypesText(found.types);
        const QString boxing = found.boxes.isEmpty()
                                   ? QString()
                                   : u" Boxing makes the %1 objects."_s.arg(listed(shortened(found.boxes, shortType)));
        constexpr double nearlyAll = 0.9;
        const bool isAtOnePlace =
            m_finding.sites.empty() ||
            (m_finding.sites.size() == 1 &&
             (found.types.size() < 2 || m_finding.sites.front().percent >= nearlyAll * m_finding.percent));
        return {u"allocation"_s, u"Hot code allocates "_s + types + (isAtOnePlace ? where() : QString()),
                u"The samples are on making and filling them%1. The collector's work comes on top.%2"_s.arg(
                    isAtOnePlace ? QString() : u", for example"_s + everywhere(), boxing),
                found.boxes.isEmpty()
                    ? u"Reuse the objects, or keep their fields in local variables or arrays."_s
                    : u"Use primitives in place of boxes, and arrays of them in place of collections."_s};
    }

    FindingText operator()(const GcBarrier& /*found*/) const
    {
        return {
            u"gc-barrier"_s, u"The collector's barriers %1 time%2"_s.arg(verb(u"take", u"may take"), where()),
            u"The JIT adds these instructions wherever a reference is stored, and for some collectors where one is loaded."_s,
            u"Store and load fewer references: keep indices or other primitives in their place."_s};
    }

    FindingText operator()(const Lock& found) const
    {
        const QString inJvm =
            found.inJvm >= 2 ? u" The JVM's own code for monitors holds %1, which suggests that threads compete."_s.arg(
                                   percentText(found.inJvm))
                             : QString();
        const QString keyword = found.synchronizedMethod.isEmpty()
                                    ? QString()
                                    : shortMethod(found.synchronizedMethod) + u" is synchronized. "_s;
        QString advice =
            u"Lock once around many operations, or use a class without locks where only one thread has it."_s;
        if (found.inJvm >= 2)
            advice = u"Give each thread state of its own, and combine the results at the end."_s;
        else if (!keyword.isEmpty() && !found.synchronizedMethod.isOfPlatform())
            advice = u"Lock once around many operations, or drop synchronized if only one thread has the object."_s;
        return {u"lock"_s, u"Locking takes time"_s + where(),
                keyword + u"Taking a lock and releasing it cost tens of cycles, even when no other thread wants it."_s +
                    inJvm,
                advice};
    }

    FindingText operator()(const Atomic& /*found*/) const
    {
        return {
            u"atomic"_s, u"An atomic update takes time"_s + where(),
            u"The samples are on or right after %1, which needs its cache line for itself and takes tens of cycles."_s
                .arg(mnemonic()),
            u"Add up in a local variable, and update the shared value once."_s};
    }

    FindingText operator()(const Fence& /*found*/) const
    {
        return {
            u"fence"_s, u"A memory barrier takes time"_s + where(),
            u"The samples are on or right after %1, which waits for earlier stores. The JIT puts one at the write of a volatile field."_s
                .arg(mnemonic()),
            u"Write the field once, after the loop, or with setRelease where the order of later reads does not matter."_s};
    }

    FindingText operator()(const Division& found) const
    {
        QString evidence = u"The samples are on or right after %1, which takes ten cycles or more."_s.arg(mnemonic());
        if (found.operation == OperationClass::SquareRoot)
            return {
                u"division"_s, u"A square root takes time"_s + where(), evidence,
                u"Where roots are only compared, compare their squares. Otherwise take each root once, and keep it."_s};
        const bool isOfIntegers = found.operation == OperationClass::IntegerDivision;
        if (isOfIntegers && !found.isByConstant)
            evidence += u" The JIT did not have the divisor as a constant, or it could have multiplied instead."_s;
        QString advice =
            u"Work out the reciprocal once and multiply by it, if the last bit of the result may differ."_s;
        if (isOfIntegers)
            advice = found.isByConstant
                         ? u"Divide by a power of two, with a shift or a mask."_s
                         : u"Make the divisor a static final constant, or a power of two and use a mask or a shift."_s;
        return {u"division"_s, u"A division takes time"_s + where(), evidence, advice};
    }

    FindingText operator()(const DependencyChain& found) const
    {
        QString evidence =
            u"One value runs through %1 in each pass of the compiled loop. That takes roughly %2, where the "
            "processor could start all of the pass in %3."_s.arg(
                counted(found.length, u"instruction"), counted(std::llround(found.cycles), u"cycle"),
                QString::number(std::lround(std::ceil(found.issueCycles))));
        if (found.isFloatingPoint)
            evidence += u" The JIT may not reorder floating-point arithmetic, since that changes the rounding."_s;
        return {u"dependency-chain"_s,
                u"Each step%1 %2 for the one before"_s.arg(where(), verb(u"waits", u"may be waiting")), evidence,
                u"Carry several independent values, such as four partial sums, and combine them after the loop."_s};
    }

    FindingText operator()(const MemoryWait& /*found*/) const
    {
        return {
            u"memory-wait"_s, u"The loop%1 may be waiting for memory"_s.arg(where()),
            u"Each pass loads from an address that the pass before loaded, so the passes cannot overlap, and the samples are right after its loads. The event cache-misses would tell for sure."_s,
            u"Keep the data in an array, in the order in which it is visited."_s};
    }

    FindingText operator()(const MispredictedBranch& found) const
    {
        const QString counts = found.counts ? u" The JVM saw it go its rarer way %1 of the time."_s.arg(
                                                  percentText(100 * found.counts->shareOfRarerWay()))
                                            : QString();
        constexpr double most = 0.6;
        const double named =
            std::ranges::fold_left(m_finding.sites | std::views::transform(&Finding::Site::percent), 0.0, std::plus());
        const bool isOne = named >= most * m_finding.percent;
        return {
            u"mispredicted-branch"_s,
            (isOne ? u"The branch%1 may be hard to predict"_s : u"Branches may be hard to predict, such as one%1"_s)
                .arg(where()),
            u"It depends on loaded data, and samples gather at the start of both its ways.%1 The event branch-misses would tell for sure."_s
                .arg(counts),
            isInLibrary()
                ? u"Call the library less often, give it data that is more regular, or use another structure."_s
                : u"Do the same work either way and choose the result by arithmetic, or sort the data first."_s};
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
                u"The loop%1 %2 more values than fit in registers"_s.arg(where(), verb(u"has", u"may have")), evidence,
                u"Split it into loops that each keep fewer variables."_s};
    }

    FindingText operator()(const Checks& found) const
    {
        QString sort = found.sort == Idiom::TypeCheck ? u"Type"_s : u"Null"_s;
        QString advice =
            u"Declare the array or field with the exact type, and read it into a local variable before the loop."_s;
        if (found.sort == Idiom::RangeCheck) {
            sort = u"Range"_s;
            advice =
                u"Index by the loop's own counter, or mask the index with the array's length minus one where that is a power of two."_s;
        }
        return {u"checks"_s, u"%1 checks may slow the loop%2"_s.arg(sort, where()),
                u"%1 of its %2 instructions are checks that the JIT could not remove, and samples are on them."_s
                    .arg(found.instructions)
                    .arg(found.ofAll),
                advice};
    }

    FindingText operator()(const Exceptions& found) const
    {
        const bool traces = found.inStackTraces >= 1;
        return {u"exceptions"_s,
                (found.type.isEmpty() ? u"Exceptions take time"_s
                                      : u"Throwing %1 takes time"_s.arg(shortType(found.type))) +
                    where(),
                traces ? u"The JVM walks the stack to fill in the trace of each exception."_s
                       : u"The JVM unwinds the stack to find the handler of each exception."_s,
                u"Test for the expected case first, and return a value for it in place of throwing."_s};
    }

    FindingText operator()(const VectorFallback& found) const
    {
        return {
            u"vector-fallback"_s, u"Vector API code runs as plain Java"_s + where(),
            u"Samples fall in %1 and its like, which work lane by lane. They run only where the JIT made no vector instruction of an operation."_s
                .arg(shortMethod(found.method)),
            u"Keep the species in a static final field, choose SPECIES_PREFERRED, and use only operations that this processor has."_s};
    }

    FindingText operator()(const OutsideJava& found) const
    {
        using Entry = std::pair<QStringView, QStringView>;
        // In the order of `OutsideJava::Part`.
        static constexpr std::array parts{
            Entry(u"The garbage collector",
                  u"Allocate less, keep fewer objects alive, or give the heap more room (-Xmx)."),
            Entry(u"The JIT compiler", u"Warm up for longer (-wi), and look for code that keeps making new classes."),
            Entry(u"The JVM's own code",
                  u"Find what the benchmark asks of the JVM, such as reflection or new classes, and ask less often."),
            Entry(u"The kernel", u"Make fewer system calls, for example by buffering, and block less often."),
            Entry(u"", u"Call into it less often, with more to do each time.")};
        auto [name, advice] = parts.at(std::to_underlying(found.part));
        if (found.binary == "[vdso]"_L1)
            std::tie(name, advice) =
                Entry(u"The system's clock code ([vdso])",
                      u"Read the clock less often. JMH reads it around every call for Level.Invocation.");
        else if (found.binary.startsWith("libm."_L1) || found.binary.startsWith("libm-"_L1))
            advice = u"Compute these functions less often, for example by keeping their results.";
        else if (found.part == OutsideJava::Part::Kernel &&
                 found.hottest.name().contains(QRegularExpression(u"page|fault|alloc"_s)))
            advice =
                u"Let the JVM touch its heap before the measuring, with -XX:+AlwaysPreTouch and -Xms as large as -Xmx.";
        const QString symbols = found.hottest.isEmpty()
                                    ? QString()
                                    : u"Its hottest function is %1. "_s.arg(found.hottest.name().section(u'<', 0, 0));
        return {u"outside-java"_s,
                u"%1 holds much of the time%2"_s.arg(name.isEmpty() ? found.binary : name.toString(), where()),
                symbols + (m_fork.report().samples
                               ? u"It is called from Java code."_s
                               : u"The share is of the samples of all threads, not only the benchmark's."_s),
                advice.toString()};
    }

    FindingText operator()(const Waiting& found) const
    {
        // In the order of `ThreadState`.
        static constexpr auto advice = std::to_array<QStringView>(
            {u"", u"Wait for the event itself in place of sleeping, or leave the sleep out of what is measured.",
             u"Make what it waits for quicker, or hand over more work at a time.",
             u"Make what it waits for quicker, or hand over more work at a time.",
             u"Hold the monitor for less time, or give each thread state of its own.",
             u"Move more data with each call, or keep several requests under way.",
             u"-Xlog:safepoint says why. If it is the collector, allocate less or give the heap more room (-Xmx).",
             u"Call it less often."});
        return {u"waiting"_s, u"The thread is "_s + waitText(found.state) + where(),
                u"It does not run for this share of the time, and JMH counts that in the score."_s,
                advice.at(std::to_underlying(found.state)).toString()};
    }

private:
    QString verb(QStringView certain, QStringView likely) const
    {
        return (m_finding.isCertain ? certain : likely).toString();
    }

    QString mnemonic() const
    {
        const InstructionRef& instruction =
            m_finding.sites.empty() ? m_finding.instructions.front() : *m_finding.sites.front().instruction;
        return toText(instruction.code().operations[instruction.index].mnemonic).simplified();
    }

    /// ` at Csv.java:29`, or within the platform's code ` in HashMap.merge (from Csv.java:29)`.
    QString whereIs(const Finding::Site& site) const
    {
        const QString within = shortMethod(site.within);
        if (site.java.method.isEmpty())
            return within.isEmpty() ? within : u" in "_s + within;
        const QString line = lineText(*m_fork.log, site.java);
        if (within.isEmpty())
            return (site.java.line ? u" at "_s : u" in "_s) + line;
        return u" in %1 (from %2)"_s.arg(within, line);
    }

    bool isInLibrary() const { return !m_finding.sites.empty() && !m_finding.sites.front().within.isEmpty(); }

    template<typename Kind>
    bool holds() const
    {
        return std::holds_alternative<Kind>(m_finding.evidence);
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

QString describeCostlyCall(const Log& log, const Profile& profile, const CostlyCall& call)
{
    const CallTree& tree = profile.tree;
    const CallTree::Node& node = tree.nodes[call.node];
    const QString lines = calledAtText(log, tree, node);
    return u"Of the library methods that your code calls, %1%2 takes most: %3 of the samples%4. Try calling it less often, or doing without it."_s
        .arg(nodeTitle(node), lines.isEmpty() ? lines : u" at "_s + lines, percentText(call.percent),
             profile.percent(node.total) > call.percent + 0.5 ? u", without your own code that it calls"_s : QString());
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

} // namespace asmheat
