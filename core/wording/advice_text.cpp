#include "core/wording/advice_text.h"

#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

constexpr QStringView keepResult =
    u"If the call often gets the same arguments and changes nothing, make it once and keep the result.";

constexpr QStringView concatenate =
    u"If the format has only %s, and %d in a locale with ASCII digits, build the text with + or a StringBuilder.";

/// Empty where the table has nothing for the case.
template<typename Enum>
QStringView chosen(Enum which, std::initializer_list<std::pair<Enum, QStringView>> table)
{
    return valueAt(table, which).value_or(QStringView());
}

struct Adviser
{
    const Finding& finding;

    /// In a library, only the call is the user's to change.
    QStringView inOwnCode(QStringView advice) const { return finding.isInLibrary() ? onCall() : advice; }

    QStringView onCall() const
    {
        static const QRegularExpression collection(
            uR"((Map|List|Set|Queue|Deque|Arrays|Collections|Builder|Buffer|Stream|Cache)::)"_s);
        const Method callee = finding.sites.empty() ? Method() : finding.sites.front().within;
        if (joinsStrings(callee))
            return u"Where a string grows in a loop, append to one StringBuilder.";
        if (callee.name().startsWith("java.lang.String::format"_L1))
            return concatenate;
        if (callee.simpleName() == "<init>"_L1)
            return u"If its arguments are always the same and the object can be used again, make it once and keep it.";
        // What these return is no result to keep.
        static const QRegularExpression changesOrDraws(
            u"^(put|add|append|write|set|update|remove|next|random|now$|nanoTime|current)"_s);
        return callee.name().contains(collection) || callee.simpleName().contains(changesOrDraws) ? u"" : keepResult;
    }

    QStringView operator()(const CostlyCall& found) const
    {
        // What another library asks of the JDK is not the user's to change.
        if (!found.callee.isOfPlatform() && found.cause != CostlyCall::Cause::Grows &&
            found.cause != CostlyCall::Cause::ClonesValues)
            return onCall();
        using enum CostlyCall::Cause;
        return chosen(
            found.cause,
            {{Unknown, onCall()},
             {CompilesPattern,
              u"If the expression is always the same, compile it once into a static final Pattern, and use that."},
             {ParsesFormat, concatenate},
             {BuildsFormatter,
              u"Make the formatter once and keep it. Of these, only DateTimeFormatter may be shared between threads."},
             {ClonesValues, u"Keep the result of values() in a static final array that nothing writes to."},
             {Grows, u"If the final size is known, give it to the constructor."},
             {SearchesList,
              u"If the list is searched often and seldom changes, keep its elements in a HashSet or HashMap too. For "
              u"access by index, use an ArrayList."},
             {LooksUpMember, u"Look it up once, and keep it in a static final field."},
             {Reflects,
              u"Call it directly, through an interface, or through a MethodHandle in a static final field."}});
    }

    QStringView operator()(const Waiting& found) const
    {
        constexpr QStringView handOver = u"Make what it waits for quicker, or hand over more work at a time.";
        using enum ThreadState;
        return chosen(
            found.state,
            {{Sleeping, u"Wait for the event itself in place of sleeping."},
             {Parked, handOver},
             {AwaitingNotify, handOver},
             {Blocked, u"Hold the monitor for less time, or give each thread state of its own."},
             {InputOutput, u"Move more data with each call, or keep several requests under way."},
             {StoppedByJvm,
              u"-Xlog:safepoint says why. If it is the collector, allocate less or give the heap more room (-Xmx)."}});
    }

    QStringView operator()(const Exceptions& /*found*/) const
    {
        return u"Where the failure is expected, test for it first and return a value, in place of throwing.";
    }

    QStringView operator()(const Contention& found) const
    {
        return found.isOfTypeCache ? u"Test each object for one interface only, or for its class first. JDK 23 and "
                                     u"later no longer have that cache."
                                   : u"If the threads use different fields, put 128 bytes between those. If they share "
                                     u"one, give each thread its own, and combine them at the end.";
    }

    QStringView operator()(const SupertypeScan& /*found*/) const
    {
        return finding.isInLibrary() ? u"JDK 23 and later look an interface up in a hash table."
                                     : u"Test for a class in place of an interface, or test once and keep the answer.";
    }

    QStringView operator()(const Lock& found) const
    {
        if (found.isContended())
            return u"Give each thread state of its own, and combine the results at the end.";
        return finding.isInLibrary() ? u"Do more in each call, so that it locks less often. If only one thread has the "
                                       u"object, a class that does the same without locks will do."
                                     : u"Lock once around many operations, if other threads can wait that long. If "
                                       u"only one thread has the object, it needs no lock.";
    }

    QStringView operator()(const Atomic& /*found*/) const
    {
        const QString& within = finding.sites.empty() ? QString() : finding.sites.front().within.name();
        const auto draws = [](const Frame& frame) { return frame.method.name().startsWith("java.util.Random::"_L1); };
        if (within.startsWith("java.util.Random::"_L1) || within == "java.lang.Math::random"_L1 ||
            std::ranges::any_of(finding.placed().frames(), draws))
            return u"If other random numbers will do, use ThreadLocalRandom or SplittableRandom in place of Random.";
        return within.isEmpty() || containsAny(within, {".atomic."_L1, "VarHandle"_L1, "Unsafe"_L1})
                   ? u"If no other thread needs the values in between, add up in a local variable and update the "
                     u"shared value once."
                   : u"If only one thread has the object, use a class that is not made for several.";
    }

    QStringView operator()(const Fence& found) const
    {
        const bool isOwn =
            !finding.isInLibrary() || containsAny(finding.sites.front().within.name(), {".atomic."_L1, "VarHandle"_L1});
        constexpr QStringView writeOnce =
            u"If no other thread needs the values in between, write the field once, at the end.";
        using enum FenceKind;
        return !isOwn
                   ? QStringView()
                   : chosen(found.kind, {{StoresBeforeLoads,
                                          u"If no other thread needs the values in between, write the field once, at "
                                          u"the end. If later reads may pass the write, setRelease will do."},
                                         {AllBeforeAll, writeOnce},
                                         {LoadsBeforeAll,
                                          u"If the code need not see other threads' writes meanwhile, read the field "
                                          u"once, into a local variable."},
                                         {AllBeforeThisStore, writeOnce}});
    }

    QStringView operator()(const Intrinsic& /*found*/) const
    {
        if (finding.isInLibrary() && joinsStrings(finding.sites.front().within))
            return onCall();
        return u"The routine itself is as quick as this JVM gets, so only less input or fewer calls help.";
    }

    QStringView operator()(const VectorFallback& /*found*/) const
    {
        const bool isOfC2 = finding.instructions.empty() || finding.placed().code().compilation.origin.tier == Tier::C2;
        return isOfC2 ? u"C2 needs the species as a constant, as from a static final field, and an instruction of this "
                        u"processor for each operation at that width."
                      : u"This JIT may not support the Vector API. Compare with C2.";
    }

    QStringView operator()(const Allocation& found) const
    {
        if (!found.boxes.isEmpty())
            return u"Use primitives in place of boxes, and arrays of them in place of collections.";
        return inOwnCode(
            u"If nothing keeps the objects, use one again, or hold their fields in local variables or arrays.");
    }

    QStringView operator()(const GcBarrier& /*found*/) const
    {
        return finding.isInLibrary()
                   ? u""
                   : u"Store and load fewer references: keep indices or other primitives in their place.";
    }

    QStringView operator()(const Division& found) const
    {
        if (found.operation == OperationClass::SquareRoot)
            return inOwnCode(
                u"Where roots are only compared, compare their squares. Otherwise take each root once, and keep it.");
        if (found.divisor == Division::Divisor::Varying)
            return inOwnCode(u"Only fewer divisions help, as by keeping results that are needed again.");
        if (found.operation == OperationClass::FloatDivision)
            return inOwnCode(u"If the divisor stays the same and the last bit of the result may differ, multiply by "
                             u"its reciprocal.");
        return inOwnCode(found.divisor == Division::Divisor::Constant
                             ? u""
                             : u"If the divisor never changes, make it a static final constant. If it is a power of "
                               u"two and the dividend is never negative, a mask or a shift gives the same result.");
    }

    QStringView operator()(const MegamorphicCall& /*found*/) const
    {
        return finding.isInLibrary() ? u"The library's one call serves all its callers. A loop of your own in its "
                                       u"place would see only your types."
                                     : u"If their order does not matter, keep the objects of each type in a collection "
                                       u"of their own, with a loop for each.";
    }

    QStringView operator()(const NotInlined& found) const
    {
        const QString reason = found.decision ? found.decision->reason : QString();
        const bool callsItself = !finding.sites.empty() && finding.sites.front().java.method == found.callee;
        if (found.callee.isOfPlatform())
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

    QStringView operator()(const StoreForwarding& /*found*/) const
    {
        return u"Put the wide value together from its parts with shifts, in the same byte order, in place of reading "
               u"it back.";
    }

    QStringView operator()(const IndirectJump& /*found*/) const
    {
        return u"Where the cases only choose a value, look it up in an array. If the order does not matter, group the "
               u"data by case.";
    }

    QStringView operator()(const MispredictedBranch& /*found*/) const
    {
        return finding.isInLibrary() ? u""
                                     : u"If both ways are cheap and have no side effects, choose the result by "
                                       u"arithmetic. If the order does not matter, sort the data first.";
    }

    QStringView operator()(const MemoryWait& found) const
    {
        constexpr QStringView interchange =
            u"If no step needs the result of another, swap the loops, so that the inner one goes along a row.";
        if (finding.isInLibrary())
            return found.walk == MemoryWait::Walk::Links
                       ? u"Use a structure that keeps its data in arrays, if one does the job."
                       : u"";
        using enum MemoryWait::Walk;
        return chosen(found.walk, {{Links, u"Keep the data in an array, in the order in which it is visited."},
                                   {Rows, interchange},
                                   {Stride, interchange}});
    }

    QStringView operator()(const DependencyChain& found) const
    {
        using enum DependencyChain::Sort;
        return inOwnCode(chosen(
            found.sort,
            {{IntegerSum,
              u"Carry four partial results, and combine them after the loop. For integers that gives the same result."},
             {FloatSum,
              u"If the result may be rounded differently, carry four partial results and combine them after the loop."},
             {ThroughMemory,
              u"Carry the value in a local variable from step to step, if no other store in the loop can hit the same "
              u"place."},
             {Recurrence,
              u"Splitting the chain would change the result. If there are several independent inputs, work on two or "
              u"more in one loop."}}));
    }

    QStringView operator()(const Spills& /*found*/) const
    {
        return u"If its parts do not need each other's results, split it into loops that each keep fewer variables.";
    }

    QStringView operator()(const Checks& found) const
    {
        return found.sort == Idiom::RangeCheck
                   ? u"Where the index can be the loop's own counter, make it that, so that the JIT checks it once."
                   : u"If nothing changes the field meanwhile, read it into a local variable of its exact type before "
                     u"the loop.";
    }

    QStringView operator()(const NotVectorised& found) const
    {
        using enum NotVectorised::Obstacle;
        return chosen(
            found.obstacle,
            {{Unknown, u"The Vector API can say it outright. Another JIT or a later JDK may also do it unasked."},
             {Call, u"Move the call out of the loop, or make the callee small enough to be inlined."},
             {EarlyExit,
              u"If going on does no harm, work through whole blocks and test after each. Arrays.mismatch and "
              u"Arrays.equals search with vectors."},
             {Branch, u"Replace the condition by Math.min, Math.max or arithmetic, or use the Vector API's masks."},
             {CarriedValue, u"Move the work that does not need that value into a loop of its own."},
             {Stride, u"Keep each kind of value in an array of its own, so that the loop reads neighbours."}});
    }

    QStringView operator()(const OutsideJava& found) const
    {
        if (found.binary == "[vdso]"_L1)
            return u"Read the clock less often. JMH reads it around every call for Level.Invocation.";
        if (found.binary.startsWith("libm."_L1) || found.binary.startsWith("libm-"_L1))
            return keepResult;
        const bool faults = containsAny(found.hottest.name(), {"page"_L1, "fault"_L1, "alloc"_L1});
        const bool hasCall = !finding.sites.empty() && finding.sites.front().java.line;
        using enum OutsideJava::Part;
        return chosen(found.part,
                      {{Collector, u"Allocate less, keep fewer objects alive, or give the heap more room (-Xmx)."},
                       {Compiler, u"Warm up for longer (-wi), and look for code that keeps making new classes."},
                       {Runtime, hasCall ? onCall() : u""},
                       {Kernel, faults ? u"Let the JVM touch its heap before the measuring, with "
                                         u"-XX:+AlwaysPreTouch and -Xms as large as -Xmx."
                                       : u"Where the code reads or writes small pieces, buffer them."},
                       {Counters, u"Sample by the clock, with events=cpu-clock."},
                       {Library, hasCall ? onCall() : u""}});
    }
};

} // namespace

QString adviceFor(const Finding& finding)
{
    return std::visit(Adviser{finding}, finding.evidence).toString();
}

bool joinsStrings(const Method& method)
{
    return method.name().startsWith("java.lang.StringConcatHelper::"_L1);
}

} // namespace asmheat
