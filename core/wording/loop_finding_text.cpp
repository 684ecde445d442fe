// The findings about how the processor gets through a loop's machine code.

#include "core/wording/finding_writer.h"

namespace asmheat {

KindWords FindingWriter::operator()(const NotVectorised& found) const
{
    using enum NotVectorised::Obstacle;
    const auto words = wordsOfCase(
        found.obstacle,
        {{Unknown, u"", u"The Vector API can say it outright. Another JIT or a later JDK may also do it unasked."},
         {Call, u" It has a call in it.",
          u"Move the call out of the loop, or make the callee small enough to be inlined."},
         {EarlyExit, u" It can end early.",
          u"If going on does no harm, work through whole blocks and test after each. Arrays.mismatch and "
          u"Arrays.equals search with vectors."},
         {Branch, u" It has a condition in it.",
          u"Replace the condition by Math.min, Math.max or arithmetic, or use the Vector API's masks."},
         {CarriedValue, u" Each step needs a value from the one before.",
          u"Move the work that does not need that value into a loop of its own."},
         {Stride, u" It does not go through its arrays element by element.",
          u"Keep each kind of value in an array of its own, so that the loop reads neighbours."}});
    return {u"not-vectorised", u"a scalar loop"_s, u"The loop%1 is not vectorised"_s.arg(where),
            u"It counts through arrays of numbers, and no instruction in it works on more than one element."_s +
                words.fact.toString(),
            words.advice};
}

KindWords FindingWriter::operator()(const IndirectJump& found) const
{
    return {u"indirect-jump", u"a jump through a switch's table"_s,
            u"The switch%1 jumps through a table, which may be hard to predict"_s.arg(where),
            u"The samples are on that jump and at the start of %1. The event branch-misses would tell for sure."_s.arg(
                counted(found.cases, u"case")),
            u"Where the cases only choose a value, look it up in an array. If the order does not matter, group the "
            u"data by case."};
}

KindWords FindingWriter::operator()(const StoreForwarding& found) const
{
    return {
        u"store-forwarding", u"a load that waits for narrower stores"_s,
        u"A load%1 %2 for the stores before it"_s.arg(where, verb(u"waits", u"may be waiting")),
        u"It reads %1 of which a store has just written %2. The processor forwards a value only from one store that holds all of it."_s
            .arg(counted(found.loadedBytes, u"byte"), QString::number(found.storedBytes)),
        u"Put the wide value together from its parts with shifts, in the same byte order, in place of reading "
        u"it back."};
}

KindWords FindingWriter::operator()(const Division& found) const
{
    QString evidence = u"The samples are on or right after %1, which takes ten cycles or more."_s.arg(mnemonic());
    if (found.operation == OperationClass::SquareRoot)
        return {u"division", u"a square root"_s, u"A square root takes time"_s + where, evidence,
                inOwnCode(u"Where roots are only compared, compare their squares. Otherwise take each root once, "
                          u"and keep it.")};
    QStringView advice;
    if (found.divisor == Division::Divisor::Varying) {
        evidence += u" The divisor is worked out in each pass."_s;
        advice = u"Only fewer divisions help, as by keeping results that are needed again.";
    } else if (found.operation == OperationClass::FloatDivision) {
        advice = u"If the divisor stays the same and the last bit of the result may differ, multiply by "
                 u"its reciprocal.";
    } else if (found.divisor == Division::Divisor::Unknown) {
        evidence += u" The JIT did not have the divisor as a constant, or it could have multiplied instead."_s;
        advice = u"If the divisor never changes, make it a static final constant. If it is a power of "
                 u"two and the dividend is never negative, a mask or a shift gives the same result.";
    }
    return {u"division", u"a division"_s, u"A division takes time"_s + where, evidence, inOwnCode(advice)};
}

KindWords FindingWriter::operator()(const DependencyChain& found) const
{
    using enum DependencyChain::Sort;
    const auto words = wordsOfCase(
        found.sort,
        {{IntegerSum, u"",
          u"Carry four partial results, and combine them after the loop. For integers that gives the same result."},
         {FloatSum, u" The JIT may not reorder floating-point arithmetic, since that changes the rounding.",
          u"If the result may be rounded differently, carry four partial results and combine them after the loop."},
         {ThroughMemory, u" It goes through memory: each step loads what the one before has just stored.",
          u"Carry the value in a local variable from step to step, if no other store in the loop can hit the same "
          u"place."},
         {Recurrence, u"",
          u"Splitting the chain would change the result. If there are several independent inputs, work on two or "
          u"more in one loop."}});
    const QString evidence =
        u"One value runs through %1 in each pass of the compiled loop. That takes roughly %2, where the processor could start all of the pass in %3."_s
            .arg(counted(found.length, u"instruction"), counted(std::llround(found.cycles), u"cycle"),
                 QString::number(std::lround(std::ceil(found.issueCycles))));
    return {u"dependency-chain",
            found.sort == ThroughMemory ? u"a dependency chain through memory"_s : u"a dependency chain"_s,
            u"Each step%1 %2 for the one before"_s.arg(where, verb(u"waits", u"may be waiting")),
            evidence + words.fact.toString(), inOwnCode(words.advice)};
}

KindWords FindingWriter::operator()(const MemoryWait& found) const
{
    constexpr QStringView interchange =
        u"If no step needs the result of another, swap the loops, so that the inner one goes along a row.";
    using enum MemoryWait::Walk;
    const auto words = wordsOfCase(
        found.walk, {{Links, u"loads from an address that the pass before loaded, so the passes cannot overlap",
                      u"Keep the data in an array, in the order in which it is visited."},
                     {Rows, u"touches another row of an array of arrays, and so another cache line", interchange},
                     {Stride, u"touches an element that may lie a cache line or more from the last", interchange}});
    const QStringView inLibrary =
        found.walk == Links ? u"Use a structure that keeps its data in arrays, if one does the job." : u"";
    return {
        u"memory-wait", u"a wait for memory"_s, u"The loop%1 may be waiting for memory"_s.arg(where),
        u"Each pass %1. The samples are right after those accesses. The event cache-misses would tell for sure."_s.arg(
            words.fact),
        finding.isInLibrary() ? inLibrary : words.advice};
}

KindWords FindingWriter::operator()(const MispredictedBranch& found) const
{
    constexpr double most = 0.6;
    const QString counts = found.counts ? u" The JVM saw it go its rarer way %1 of the time."_s.arg(
                                              percentText(100 * found.counts->shareOfRarerWay()))
                                        : QString();
    const bool namesMost = sumOf(finding.sites, &Finding::Site::percent) >= most * finding.percent;
    return {
        u"mispredicted-branch", u"a mispredicted branch"_s,
        (namesMost ? u"The branch%1 may be hard to predict"_s : u"Branches may be hard to predict, such as one%1"_s)
            .arg(where),
        u"It depends on loaded data, and samples gather at the start of both its ways.%1 The event branch-misses would tell for sure."_s
            .arg(counts),
        finding.isInLibrary() ? u""
                              : u"If both ways are cheap and have no side effects, choose the result by "
                                u"arithmetic. If the order does not matter, sort the data first."};
}

KindWords FindingWriter::operator()(const Spills& found) const
{
    QString evidence = u"%1 of its %2 instructions put a value aside or fetch it back, and the samples are on them."_s
                           .arg(found.instructions)
                           .arg(found.ofAll);
    if (found.unrolledElements)
        evidence += u" It works on %1 elements at a time, so one variable can need several registers."_s.arg(
            *found.unrolledElements);
    return {u"spills", u"spilling"_s,
            u"The loop%1 %2 more values than fit in registers"_s.arg(where, verb(u"has", u"may have")), evidence,
            u"If its parts do not need each other's results, split it into loops that each keep fewer variables."};
}

KindWords FindingWriter::operator()(const Checks& found) const
{
    const QString other = found.sort == Idiom::TypeCheck ? u"Type"_s : u"Null"_s;
    const QString sort = found.sort == Idiom::RangeCheck ? u"Range"_s : other;
    return {u"checks", u"checking"_s, u"%1 checks may slow the loop%2"_s.arg(sort, where),
            u"%1 of its %2 instructions are checks that the JIT could not remove, and samples are on them."_s
                .arg(found.instructions)
                .arg(found.ofAll),
            found.sort == Idiom::RangeCheck
                ? u"Where the index can be the loop's own counter, make it that, so that the JIT checks it once."
                : u"If nothing changes the field meanwhile, read it into a local variable of its exact type before "
                  u"the loop."};
}

} // namespace asmheat
