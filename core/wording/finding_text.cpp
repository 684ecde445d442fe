#include "core/wording/finding_text.h"

#include "core/wording/call_text.h"
#include "core/wording/decision_text.h"
#include "core/wording/finding_writer.h"
#include "core/wording/names.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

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

/// Whether the method is the JDK's code for a `+` of strings.
bool joinsStrings(const Method& method)
{
    return method.name().startsWith("java.lang.StringConcatHelper::"_L1);
}

constexpr QStringView keepResult =
    u"If the call often gets the same arguments and changes nothing, make it once and keep the result.";

constexpr QStringView concatenate =
    u"If the format has only %s, and %d in a locale with ASCII digits, build the text with + or a StringBuilder.";

QStringView adviceOnCalling(const Method& callee)
{
    static const QRegularExpression collection(
        uR"((Map|List|Set|Queue|Deque|Arrays|Collections|Builder|Buffer|Stream|Cache)::)"_s);
    if (joinsStrings(callee))
        return u"Where a string grows in a loop, append to one StringBuilder.";
    if (callee.name().startsWith("java.lang.String::format"_L1))
        return concatenate;
    if (callee.simpleName() == "<init>"_L1)
        return u"If its arguments are always the same and the object can be used again, make it once and keep it.";
    // What these return is no result to keep.
    static const QRegularExpression changesOrDraws(
        u"^(put|add|append|write|set|update|remove|next|hasNext|hasMore|poll|take|read(Line)?$|random|now$|nanoTime|current)"_s);
    return callee.name().contains(collection) || callee.simpleName().contains(changesOrDraws) ? u"" : keepResult;
}

} // namespace

KindWords FindingWriter::operator()(const CostlyCall& found) const
{
    using enum CostlyCall::Cause;
    const auto words = wordsOfCase(
        found.cause,
        {{Unknown, u"takes much of the time", adviceOnCalling(within)},
         {CompilesPattern, u"compiles a regular expression each time",
          u"If the expression is always the same, compile it once into a static final Pattern, and use that."},
         {ParsesFormat, u"parses its format each time", concatenate},
         {BuildsFormatter, u"builds a formatter each time",
          u"Make the formatter once and keep it. Of these, only DateTimeFormatter may be shared between threads."},
         {ClonesValues, u"copies the array of all constants each time",
          u"Keep the result of values() in a static final array that nothing writes to."},
         {Grows, u"spends time on growing", u"If the final size is known, give it to the constructor."},
         {SearchesList, u"searches a list element by element",
          u"If the list is searched often and seldom changes, keep its elements in a HashSet or HashMap too. For "
          u"access by index, use an ArrayList."},
         {LooksUpMember, u"looks a class or a member up each time",
          u"Look it up once, and keep it in a static final field."},
         {Reflects, u"goes through reflection",
          u"Call it directly, through an interface, or through a MethodHandle in a static final field."}});
    // What another library asks of the JDK is not the user's to change.
    const bool isUsers = found.callee.isOfPlatform() || found.cause == Grows || found.cause == ClonesValues;
    const QString callee = shortMethod(found.callee);
    QStringList parts;
    for (const auto& [method, percent] : found.mostlyIn) {
        if (method != found.callee)
            parts << u"%1 holds %2"_s.arg(shortMethod(method), percentText(percent));
    }
    QString evidence = parts.isEmpty() ? u"The share includes all that it calls in libraries."_s
                                       : u"Within it, %1 of all samples."_s.arg(listed(parts));
    if (found.scalarLoop != nullptr && found.cause == Unknown)
        evidence += u" Most of it is a scalar loop, which takes %1 a pass and uses no vectors."_s.arg(
            counted(found.scalarLoop->facts.elements.value_or(0), u"element"));
    const QString title = u"%1%2 %3"_s.arg(callee, where, words.fact);
    return {u"costly-call", callee, title, evidence, isUsers ? words.advice : adviceOnCalling(within), words.fact};
}

KindWords FindingWriter::operator()(const Intrinsic& found) const
{
    const QString method = shortMethod(found.method);
    const bool copies = copiesArrays();
    const QString called = finding.isInLibrary() ? shortMethod(within) : method;
    return {u"intrinsic", copies ? u"copying arrays"_s : u"the intrinsic of "_s + method,
            u"%1 takes time%2"_s.arg(copies ? u"Copying arrays"_s : called, where),
            found.routine.isEmpty()
                ? u"The JIT replaces it by a routine of hand-written machine code, and the samples are in that."_s
                : u"The samples are in hand-written code that the JVM runs for %2%3, above all in %1."_s.arg(
                      found.routine.simpleName(), method, copies ? u", Arrays.copyOf and clone"_s : QString()),
            joinsStrings(within)
                ? adviceOnCalling(within)
                : u"The routine itself is as quick as this JVM gets, so only less input or fewer calls help."};
}

KindWords FindingWriter::operator()(const SupertypeScan& /*found*/) const
{
    return {
        u"supertype-scan", u"a search of supertypes"_s, u"A type check%1 searches the class's supertypes"_s.arg(where),
        u"The samples are on the search that a cast, an instanceof or a store into an array needs for an interface."_s,
        finding.isInLibrary() ? u"JDK 23 and later look an interface up in a hash table."
                              : u"Test for a class in place of an interface, or test once and keep the answer."};
}

KindWords FindingWriter::operator()(const Contention& found) const
{
    return {
        u"contention", u"contention for a cache line"_s, u"Threads may be competing for a cache line"_s + where,
        (found.isOfTypeCache
             ? u"%1 run type checks that each overwrite the class's cache of one interface. The samples are on the loads beside that cache, and not on the search."_s
             : u"%1 run, and one access to a fixed address takes several times as long as it does where no other core writes to that cache line."_s)
            .arg(counted(found.threads, u"thread")),
        found.isOfTypeCache ? u"Test each object for one interface only, or for its class first. JDK 23 and "
                              u"later no longer have that cache."
                            : u"If the threads use different fields, put 128 bytes between those. If they share "
                              u"one, give each thread its own, and combine them at the end."};
}

KindWords FindingWriter::operator()(const MegamorphicCall& found) const
{
    QStringList evidence;
    if (found.targets.size() > 1)
        evidence << u"Samples fall in %1."_s.arg(receiversText(found.targets));
    if (found.inStubs >= 1)
        evidence << u"The stubs that look the method up hold %1."_s.arg(percentText(found.inStubs));
    if (found.unnamed >= 1)
        evidence << u"The share includes %1 in code without a name, which may be the stub that looks the method up."_s
                        .arg(percentText(found.unnamed));
    if (evidence.isEmpty())
        evidence << u"It is a virtual call that is not inlined. The log shows none of its receivers."_s;
    evidence << (isOfC2() ? u"C2 inlines a call only where one or two types make up nearly all its receivers."_s
                          : u"A JIT inlines a call for a few types at most."_s);
    const QString call = found.callee.isEmpty() ? u"A virtual call"_s : u"The call of "_s + found.callee;
    return {u"megamorphic-call", u"a megamorphic call"_s,
            call + where + verb(u" has", u" may have") + u" too many receiver types to be inlined"_s,
            evidence.join(u' '),
            finding.isInLibrary() ? u"The library's one call serves all its callers. A loop of your own in its "
                                    u"place would see only your types."
                                  : u"If their order does not matter, keep the objects of each type in a collection "
                                    u"of their own, with a loop for each."};
}

KindWords FindingWriter::operator()(const NotInlined& found) const
{
    const QString reason = found.decision ? found.decision->reason : QString();
    QString evidence = u"Calling it, entering it and leaving it hold %1 of the samples, and its work %2."_s.arg(
        percentText(finding.percent), percentText(found.work));
    if (!reason.isEmpty() && found.decision->outcome == CallDecision::Outcome::Called)
        evidence +=
            u" The JIT's reason is “%1”. %2"_s.arg(reason, explainReason(*found.decision, fork.benchmark().setup));
    return {u"not-inlined", u"the call of "_s + shortMethod(found.callee),
            u"%1 is not inlined%2, and the call %3"_s.arg(
                shortMethod(found.callee), where,
                verb(u"costs more than the work it does", u"may add much to the work it does")),
            evidence.trimmed(), adviceOnInlining(found.callee, reason)};
}

QStringView FindingWriter::adviceOnInlining(const Method& callee, const QString& reason) const
{
    const bool callsItself = !finding.sites.empty() && finding.sites.front().java.method == callee;
    if (callee.isOfPlatform())
        return keepResult;
    if (reason.contains("big"_L1))
        return inOwnCode(
            u"Move its rare cases into a method of their own, so that the rest is small enough to be inlined.");
    if (reason.contains("Compile"_L1))
        return u"Remove @CompilerControl from it, unless the call is what you mean to measure.";
    return inOwnCode(callsItself || reason.contains("recursive"_L1)
                         ? u"Turn the recursion into a loop."
                         : u"Give each call more to do, such as a whole array in place of one element.");
}

KindWords FindingWriter::operator()(const Allocation& found) const
{
    constexpr double nearlyAll = 0.9;
    const bool isAtOnePlace =
        finding.sites.empty() ||
        (finding.sites.size() == 1 &&
         (found.types.size() < 2 || finding.sites.front().percent >= nearlyAll * finding.percent));
    QString evidence = u"The samples are on making and filling them%1. The collector's work comes on top."_s.arg(
        isAtOnePlace ? QString() : u", for example"_s + everywhere());
    if (found.inClearing >= finding.percent / 4)
        evidence +=
            u" %1 is on rep stos, which clears a new object that is large, or whose size the JIT does not know."_s.arg(
                percentText(found.inClearing));
    if (!found.boxes.isEmpty())
        evidence += u" Boxing makes the %1 objects."_s.arg(listed(shortened(found.boxes, shortType)));
    return {u"allocation",
            found.types.isEmpty() ? u"allocation"_s : u"allocating "_s + allocatedTypesText(found.types.first(1)),
            u"Hot code allocates "_s + allocatedTypesText(found.types) + (isAtOnePlace ? where : QString()), evidence,
            found.boxes.isEmpty() ? inOwnCode(u"If nothing keeps the objects, use one again, or hold their fields in "
                                              u"local variables or arrays.")
                                  : u"Use primitives in place of boxes, and arrays of them in place of collections."};
}

KindWords FindingWriter::operator()(const GcBarrier& /*found*/) const
{
    return {
        u"gc-barrier", u"the GC barrier"_s,
        u"The collector's barriers %1 time%2"_s.arg(verb(u"take", u"may take"), where),
        u"The JIT adds these instructions wherever a reference is stored, and for some collectors where one is loaded."_s,
        finding.isInLibrary() ? u""
                              : u"Store and load fewer references: keep indices or other primitives in their place."};
}

KindWords FindingWriter::operator()(const Lock& found) const
{
    QString evidence = u"Taking a lock and releasing it cost tens of cycles, even when no other thread wants it."_s;
    if (!found.synchronizedMethod.isEmpty())
        evidence.prepend(shortMethod(found.synchronizedMethod) + u" is synchronized. "_s);
    QStringView advice = finding.isInLibrary()
                             ? u"Do more in each call, so that it locks less often. If only one thread has the "
                               u"object, a class that does the same without locks will do."
                             : u"Lock once around many operations, if other threads can wait that long. If "
                               u"only one thread has the object, it needs no lock.";
    if (found.isContended()) {
        evidence += u" The JVM's own code for monitors holds %1, which suggests that threads compete."_s.arg(
            percentText(found.inJvm));
        advice = u"Give each thread state of its own, and combine the results at the end.";
    }
    return {u"lock", u"locking"_s, u"Locking takes time"_s + where, evidence, advice};
}

KindWords FindingWriter::operator()(const Atomic& /*found*/) const
{
    const auto draws = [](const Method& method) { return method.name().startsWith("java.util.Random::"_L1); };
    QStringView advice = u"If only one thread has the object, use a class that is not made for several.";
    if (draws(within) || within.name() == "java.lang.Math::random"_L1 ||
        std::ranges::any_of(finding.placed().frames(), draws, &Frame::method))
        advice = u"If other random numbers will do, use ThreadLocalRandom or SplittableRandom in place of Random.";
    else if (within.name().isEmpty() || containsAny(within.name(), {".atomic."_L1, "VarHandle"_L1, "Unsafe"_L1}))
        advice = u"If no other thread needs the values in between, add up in a local variable and update the "
                 u"shared value once.";
    return {
        u"atomic", u"an atomic update"_s, u"An atomic update takes time"_s + where,
        u"The samples are on or right after %1, which needs its cache line for itself and takes tens of cycles."_s.arg(
            mnemonic()),
        advice};
}

KindWords FindingWriter::operator()(const Fence& found) const
{
    constexpr QStringView writeOnce =
        u"If no other thread needs the values in between, write the field once, at the end.";
    using enum FenceKind;
    const auto words = wordsOfCase(
        found.kind,
        {{StoresBeforeLoads, u"earlier stores. The JIT puts one at the write of a volatile field",
          u"If no other thread needs the values in between, write the field once, at "
          u"the end. If later reads may pass the write, setRelease will do."},
         {AllBeforeAll, u"all earlier loads and stores", writeOnce},
         {StoresBeforeStores, u"earlier stores. The JIT puts one at the end of a constructor"},
         {LoadsBeforeAll, u"earlier loads. The JIT puts one after a volatile or acquiring read",
          u"If the code need not see other threads' writes meanwhile, read the field "
          u"once, into a local variable."},
         {AllBeforeThisStore, u"earlier loads and stores. It is a volatile or releasing write", writeOnce}});
    const bool isOwn = !finding.isInLibrary() || containsAny(within.name(), {".atomic."_L1, "VarHandle"_L1});
    return {u"fence", u"a memory barrier"_s, u"A memory barrier takes time"_s + where,
            u"The samples are on or right after %1, which waits for %2."_s.arg(mnemonic(), words.fact),
            isOwn ? words.advice : u""};
}

KindWords FindingWriter::operator()(const Exceptions& found) const
{
    const QString title =
        found.type.isEmpty() ? u"Exceptions take time"_s : u"Throwing %1 takes time"_s.arg(shortType(found.type));
    return {u"exceptions", u"throwing exceptions"_s, title + where,
            found.inStackTraces >= 1 ? u"The JVM walks the stack to fill in the trace of each exception."_s
                                     : u"The JVM unwinds the stack to find the handler of each exception."_s,
            u"Where the failure is expected, test for it first and return a value, in place of throwing."};
}

KindWords FindingWriter::operator()(const VectorFallback& found) const
{
    return {
        u"vector-fallback", u"Vector API code that runs as plain Java"_s,
        u"Vector API code runs as plain Java"_s + where,
        u"Samples fall in %1 and its like, which work lane by lane. They run only where the JIT made no vector instruction of an operation."_s
            .arg(shortMethod(found.method)),
        isOfC2() ? u"C2 needs the species as a constant, as from a static final field, and an instruction of this "
                   u"processor for each operation at that width."
                 : u"This JIT may not support the Vector API. Compare with C2."};
}

KindWords FindingWriter::operator()(const OutsideJava& found) const
{
    const bool faults = containsAny(found.hottest.name(), {"page"_L1, "fault"_L1, "alloc"_L1});
    const QStringView onCall =
        !finding.sites.empty() && finding.sites.front().java.line ? adviceOnCalling(within) : u"";
    using enum OutsideJava::Part;
    auto words = wordsOfCase(
        found.part,
        {{Collector, u"the garbage collector",
          u"Allocate less, keep fewer objects alive, or give the heap more room (-Xmx)."},
         {Compiler, u"the JIT compiler", u"Warm up for longer (-wi), and look for code that keeps making new classes."},
         {Runtime, u"the JVM's own code", onCall},
         {Kernel, u"the kernel",
          faults ? u"Let the JVM touch its heap before the measuring, with "
                   u"-XX:+AlwaysPreTouch and -Xms as large as -Xmx."
                 : u"Where the code reads or writes small pieces, buffer them."},
         {Counters, u"the profiler's use of the processor's counters", u"Sample by the clock, with events=cpu-clock."},
         {Library, u"", onCall}});
    if (found.binary == "[vdso]"_L1)
        words = {Library, u"the system's clock code ([vdso])",
                 u"Read the clock less often. JMH reads it around every call for Level.Invocation."};
    else if (found.binary.startsWith("libm."_L1) || found.binary.startsWith("libm-"_L1))
        words.advice = keepResult;
    QStringList evidence;
    if (!found.hottest.isEmpty() && found.hottest.name() != found.binary)
        evidence << u"Its hottest function is %1."_s.arg(found.hottest.name().section(u'<', 0, 0));
    if (found.part == Counters)
        evidence << u"That is slow in a virtual machine, and is no work of the benchmark's."_s;
    else if (!fork.report().samples)
        evidence << u"The share is of the samples of all threads, not only the benchmark's."_s;
    else if (within.isJava())
        evidence << u"It is called from Java code."_s;
    const QString name = words.fact.isEmpty() ? found.binary : words.fact.toString();
    return {u"outside-java", name.isEmpty() ? u"work outside Java"_s : name,
            u"%1 holds much of the time%2"_s.arg(words.fact.isEmpty() ? name : capitalised(name), where),
            evidence.join(u' '), words.advice};
}

KindWords FindingWriter::operator()(const Waiting& found) const
{
    constexpr QStringView handOver = u"Make what it waits for quicker, or hand over more work at a time.";
    using enum ThreadState;
    const std::map<ThreadState, QStringView> advice{
        {Sleeping, u"Wait for the event itself in place of sleeping."},
        {Parked, handOver},
        {AwaitingNotify, handOver},
        {Blocked, u"Hold the monitor for less time, or give each thread state of its own."},
        {InputOutput, u"Move more data with each call, or keep several requests under way."},
        {StoppedByJvm,
         u"-Xlog:safepoint says why. If it is the collector, allocate less or give the heap more room (-Xmx)."}};
    return {u"waiting", u"waiting"_s, u"The thread is "_s + waitText(found.state) + where,
            u"It does not run for this share of the time."_s, valueAt(advice, found.state).value_or(u"")};
}

QStringView FindingWriter::inOwnCode(QStringView advice) const
{
    return finding.isInLibrary() ? adviceOnCalling(within) : advice;
}

bool FindingWriter::isOfC2() const
{
    return finding.instructions.empty() || finding.placed().code().compilation.origin.tier == Tier::C2;
}

QString FindingWriter::mnemonic() const
{
    const InstructionRef& instruction = finding.placed();
    return toText(instruction.code().operations[instruction.index].mnemonic).simplified();
}

QString FindingWriter::whereIs(const Finding::Site& site) const
{
    const bool isInTitle = finding.is<CostlyCall>() || (finding.is<Intrinsic>() && !copiesArrays());
    const QString callee = joinsStrings(site.within) ? u"a + of strings"_s : shortMethod(site.within);
    const QString library = isInTitle ? QString() : callee;
    if (site.java.method.isEmpty())
        return library.isEmpty() ? library : u" in "_s + library;
    const QString line = lineText(*fork.log, site.java);
    if (library.isEmpty())
        return (site.java.line ? u" at "_s : u" in "_s) + line;
    return u" in %1 (from %2)"_s.arg(library, line);
}

bool FindingWriter::copiesArrays() const
{
    const auto* intrinsic = std::get_if<Intrinsic>(&finding.evidence);
    return intrinsic != nullptr && intrinsic->method.simpleName() == "arraycopy"_L1;
}

QString FindingWriter::everywhere() const
{
    QStringList all;
    for (const Finding::Site& site : finding.sites)
        all << whereIs(site).trimmed();
    return u' ' + listed(all);
}

FindingText describeFinding(const ForkRef& fork, const Finding& finding)
{
    const FindingWriter writer{fork, finding};
    const auto [kind, name, title, evidence, advice, deed] = std::visit(writer, finding.evidence);
    FindingText text{kind.toString(), name, title, evidence, advice.toString(), deed.toString()};
    text.subjectAnywhere =
        (finding.isCertain || finding.is<NotVectorised>() ? QString() : u"what looks like "_s) + name;
    text.subject = text.subjectAnywhere + writer.where;
    // The share is that of all its places. Those of a whole loop's finding are only that loop's lines.
    const bool isOfWholeLoop = finding.is<DependencyChain>() || finding.is<Spills>() || finding.is<Checks>() ||
                               finding.is<NotVectorised>() || finding.is<MemoryWait>();
    if (finding.sites.size() > 1 && !isOfWholeLoop && title.contains(writer.where)) {
        const QString others = counted(countOf(finding.sites) - 1, u"more place");
        text.title += u", and likewise at "_s + others;
        text.subject += u" and "_s + others;
    }
    return text;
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
